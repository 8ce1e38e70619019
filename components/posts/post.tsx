import { createContext, use, useState, type ReactNode } from "react";
import { useList } from "@/components/list/context";
import { formatNumber } from "@/components/ui/numbers";
import type { Id } from "@/lib/ids/id";
import type { PostView } from "@/lib/posts/view";
import { Composer } from "./composer";
import { FirstComments } from "./first-comments";
import { PostActions } from "./post-actions";
import { Byline, PostBody } from "./post-parts";
import { savePost } from "./requests";

/** What the list as a whole is, so that a post need not say it again. */
export interface Setting {
  /** The posts come from many places, and each says where. */
  showContext?: boolean;
  /** The list is this post's comments. */
  commentsOn?: Id;
}

export const SettingContext = createContext<Setting>({});

export function Post({
  value: post,
  position,
}: {
  value: PostView;
  position: number | null;
}): ReactNode {
  const { showContext, commentsOn } = use(SettingContext);
  const list = useList<PostView>();
  const [editing, setEditing] = useState<string>();
  const [added, setAdded] = useState<PostView[]>([]);

  async function save({ body }: { body?: string }): Promise<void> {
    list.replace(post.id, { state: "live", value: await savePost(post.id, body) });
    setEditing(undefined);
  }

  function onCommented(comment: PostView): void {
    if (commentsOn) list.showOwn(comment.id);
    else setAdded([...added, comment]);
  }

  return (
    <>
      <Byline post={post}>
        {position && !showContext && (
          <span className="self-start text-xs text-muted tabular-nums">
            #{formatNumber(position)}
          </span>
        )}
      </Byline>
      <div className="mt-2 space-y-3 sm:pl-12">
        <Context post={post} />
        {editing === undefined ? (
          <PostBody html={post.html} />
        ) : (
          <Composer
            label="Your post"
            verb="Save"
            initial={editing}
            send={save}
            onCancel={() => setEditing(undefined)}
          />
        )}
        <FirstComments post={post} added={added} />
        {editing === undefined && (
          <PostActions post={post} onEdit={setEditing} onCommented={onCommented} />
        )}
      </div>
    </>
  );
}

function Context({ post }: { post: PostView }): ReactNode {
  const { showContext, commentsOn } = use(SettingContext);
  const { id, parentId, threadTitle } = post;
  const style = "block w-fit max-w-full truncate text-sm font-medium text-accent hover:underline";

  if (parentId && parentId !== commentsOn) {
    return (
      <a href={`/p/${parentId}`} className={style}>
        {commentsOn ? "Answers a comment" : "Commented on a post"}
      </a>
    );
  }
  if (!showContext || !threadTitle) return null;
  return (
    <a href={`/p/${id}`} className={style}>
      {threadTitle}
    </a>
  );
}
