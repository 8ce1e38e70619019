import { useQueryClient } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { use, type ReactNode } from "react";
import { canMarkAnswer } from "@/lib/access/writing";
import type { BarePostView } from "@/lib/content/posts/view";
import { useList } from "../../list/context";
import { api } from "../../platform/api/client";
import { MenuItem } from "../../platform/ui/popup";
import { toast, toastError } from "../../platform/ui/toasts";
import { useSite } from "../../site/providers";
import { SettingContext } from "../posts/setting";
import { useThread } from "./live-thread";

/** On a thread's page, marks a reply as the answer or clears the mark. It shows only to those who may. */
export function AnswerMenuItem({ post: { id, threadId } }: { post: BarePostView }): ReactNode {
  const t = useTranslations("forums.answer");
  const [thread, { viewer }, { starter }] = [useThread(), useSite(), use(SettingContext)];
  const [queries, { address }] = [useQueryClient(), useList()];
  const route = `/threads/${threadId}`;
  const isReplyHere = id !== threadId && address.endpoint === `${route}/posts`;
  if (
    !isReplyHere ||
    !starter ||
    typeof thread !== "object" ||
    !canMarkAnswer(viewer, { ...thread, starter })
  )
    return null;

  async function mark(postId: string | null): Promise<void> {
    await api(postId ? "PUT" : "DELETE", `${route}/answer`, {
      body: postId ? { postId } : undefined,
    });
    await queries.invalidateQueries({ queryKey: ["watched", route] });
  }
  const isMarked = thread.answerId === id;
  const toggle = async (): Promise<void> => {
    await mark(isMarked ? null : id);
    toast(t(isMarked ? "cleared" : "marked"), { undo: () => mark(thread.answerId) });
  };
  return (
    <MenuItem
      icon="check"
      label={t(isMarked ? "clear" : "mark")}
      onClick={() => void toggle().catch(toastError)}
    />
  );
}
