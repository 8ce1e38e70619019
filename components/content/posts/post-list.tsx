"use client";

import { useMemo, type ReactNode } from "react";
import type { PostView } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import { useList } from "../../list/context";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { loadReading } from "../../platform/api/dog-ears";
import { onDemand } from "../../platform/ui/on-demand";
import { useShowsOwnPosts } from "../../site/frame/write";
import { useSite } from "../../site/providers";
import { Post } from "./post";
import { SettingContext, type Setting } from "./setting";

const Summary = onDemand(async () => (await import("./post-summary")).PostSummary);

export const POSTS: ItemKind<PostView> = { noun: "post", Item: Post, Summary };

interface PostListProps extends ListProps<PostView>, Omit<Setting, "commentsOn"> {
  /** The thread that the list is, if it is one. */
  threadId?: Id;
  /** The reader's new profile posts come into this list. */
  showsOwnPosts?: boolean;
}

export function PostList(props: PostListProps): ReactNode {
  const { showContext, starter, answerId, answer, threadId, showsOwnPosts, ...list } = props;
  const setting = useMemo(
    () => ({ showContext, starter, answerId, answer }),
    [showContext, starter, answerId, answer],
  );
  const { viewer } = useSite();
  const { order, settings } = list.start.address;
  // The thread's row in its forum links to the same post.
  const findFirstUnread =
    threadId && order === "oldest" && !settings.author
      ? async () => {
          const reading = (await loadReading(viewer, [threadId]))[threadId];
          return reading === "read" ? undefined : reading?.first;
        }
      : undefined;
  return (
    <SettingContext value={setting}>
      <List
        kind={POSTS}
        findFirstUnread={findFirstUnread}
        {...(showsOwnPosts && { action: <ShowOwnPosts /> })}
        {...list}
      />
    </SettingContext>
  );
}

function ShowOwnPosts(): ReactNode {
  useShowsOwnPosts(useList().showOwn);
  return null;
}
