"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { useList } from "../../list/context";
import { onDemand } from "../../platform/ui/on-demand";
import { DockedComposer } from "../../publishing/composer/docked-composer";
import { useDraft } from "../../publishing/composer/drafts";
import { Typing } from "../../publishing/composer/typing";
import { useClosure } from "../forums/live-thread";
import { showOwnPost, type Destination } from "./requests";

const PostComposer = onDemand(async () => (await import("./post-composer")).PostComposer, Typing);

interface NewAnswerProps {
  to: Destination;
  /** The new post will not be in this page's list, so open the post after sending it. */
  isForElsewhere?: boolean;
}

/** The button for a reply in a thread, or for a comment on a post. */
export function NewAnswer({ to, isForElsewhere }: NewAnswerProps): ReactNode {
  const t = useTranslations();
  const list = useList();
  const closure = useClosure();
  const purpose = to.threadId ? `reply:${to.threadId}` : `comment:${to.parentId}`;
  // A composer that is open stays, so that its writer keeps the text and the cursor.
  if (!useDraft(purpose).isOpen && closure) {
    const note = t(`forums.${closure === "gone" ? "removed" : closure}`);
    return <span className="px-2 text-sm text-muted">{note}</span>;
  }

  const show = (id: Id): void =>
    isForElsewhere ? location.assign(`/p/${id}`) : showOwnPost(list, id);
  return (
    <DockedComposer
      purpose={purpose}
      icon={to.threadId ? "reply" : "comment"}
      label={t(to.threadId ? "posts.reply" : "posts.comment")}
    >
      <PostComposer {...{ purpose, to, show }} />
    </DockedComposer>
  );
}
