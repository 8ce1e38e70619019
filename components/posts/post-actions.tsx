import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { useList } from "@/components/list/context";
import { useSite } from "@/components/site/providers";
import { TEXT_ACTION } from "@/components/ui/button";
import { Form, Problem } from "@/components/ui/form";
import { canDelete, canEdit } from "@/lib/posts/rules";
import type { PostView } from "@/lib/posts/view";
import { Composer } from "./composer";
import { fetchPost, sendPost } from "./requests";

interface PostActionsProps {
  post: PostView;
  onEdit(body: string): void;
  onCommented(comment: PostView): void;
}

export function PostActions({ post, onEdit, onCommented }: PostActionsProps): ReactNode {
  const { viewer } = useSite();
  const list = useList<PostView>();
  const [doing, setDoing] = useState<"comment" | "delete">();
  const loading = useMutation({ mutationFn: fetchPost, onSuccess: ({ body }) => onEdit(body) });
  const stop = (): void => setDoing(undefined);
  if (viewer.id === null) return null;

  if (doing === "comment") {
    const send = async ({ body }: { body?: string }, key: string): Promise<void> => {
      onCommented(await sendPost({ parentId: post.id, body }, key));
      stop();
    };
    return <Composer label="Your comment" verb="Comment" send={send} onCancel={stop} />;
  }

  if (doing === "delete") {
    const remove = async (): Promise<void> => {
      await api("DELETE", `/posts/${post.id}`);
      list.replace(post.id, { state: "gone" });
    };
    return <Form verb="Delete for good" submit={remove} onCancel={stop} />;
  }

  const owned = { authorId: post.author.id };
  return (
    <>
      <div className="-my-1 flex gap-4">
        <button className={TEXT_ACTION} onClick={() => setDoing("comment")}>
          Comment
        </button>
        {canEdit(viewer, owned) && (
          <button className={TEXT_ACTION} onClick={() => loading.mutate(post.id)}>
            Edit
          </button>
        )}
        {canDelete(viewer, owned) && (
          <button className={TEXT_ACTION} onClick={() => setDoing("delete")}>
            Delete
          </button>
        )}
      </div>
      <Problem error={loading.error} />
    </>
  );
}
