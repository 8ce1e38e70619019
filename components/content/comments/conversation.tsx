"use client";

import { useTranslations } from "next-intl";
import { useMemo, useState, type ReactNode } from "react";
import type { PostView } from "@/lib/content/posts/view";
import type { Slot } from "@/lib/lists/page";
import { ListContext, useList } from "../../list/context";
import { Byline } from "../posts/byline";
import { Post } from "../posts/post";
import { PostContent } from "../posts/post-content";
import { Answers } from "../posts/relations";
import { ActionRow } from "../reactions/action-row";

interface ConversationProps {
  /** What the post answers, oldest first. */
  above: PostView[];
  post: PostView | undefined;
  /** The page opens at the post, and not at one of its comments. */
  isOpening: boolean;
}

/** The post that a list of comments is about, below the posts that it answers. */
export function Conversation({ above, post, isOpening }: ConversationProps): ReactNode {
  const t = useTranslations("posts");
  const list = useList<PostView>();
  // The post is no item of the list, so an edit or a deletion is kept here.
  const [slot, setSlot] = useState<Slot<PostView>>(
    post ? { state: "live", value: post } : { state: "gone" },
  );
  const actions = useMemo(
    () => ({ ...list, replace: (_: string, now: Slot<PostView>) => setSlot(now) }),
    [list],
  );

  return (
    <section aria-label={t("conversation")} className="row">
      {above.map((earlier, at) => (
        <div
          key={earlier.id}
          className="post pb-4 before:absolute before:top-11 before:bottom-1 before:left-[1.1875rem] before:w-0.5 before:rounded-full before:bg-line"
        >
          <Byline post={earlier} />
          {at === 0 && <Answers post={earlier} />}
          <PostContent post={earlier} isClamped />
          <ActionRow post={earlier} />
        </div>
      ))}
      {slot.state === "live" ? (
        <ListContext value={actions}>
          <div
            data-opening={isOpening ? (above.length > 1 ? "among" : "heading") : undefined}
            className="scroll-mt-[33dvh] [&>.post>.prose]:text-[1.0625rem]/7"
          >
            <Post
              value={slot.value}
              position={null}
              context={above.length === 0 && <Answers post={slot.value} />}
            />
          </div>
        </ListContext>
      ) : (
        <p className="text-sm text-muted italic">{t("unavailable")}</p>
      )}
    </section>
  );
}
