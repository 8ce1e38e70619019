"use client";

import { useMemo, type ReactNode } from "react";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { useSite } from "@/components/site/providers";
import { Time } from "@/components/ui/time";
import type { PostView } from "@/lib/posts/view";
import { Post, SettingContext, type Setting } from "./post";

const POSTS: ItemKind<PostView> = { noun: "post", empty: "No posts yet.", Item: Post, Summary };
const COMMENTS: ItemKind<PostView> = { ...POSTS, noun: "comment", empty: "No comments yet." };

export function PostList(props: ListProps<PostView> & Setting & { label: string }): ReactNode {
  const { showContext, commentsOn, ...list } = props;
  const setting = useMemo(() => ({ showContext, commentsOn }), [showContext, commentsOn]);
  return (
    <SettingContext value={setting}>
      <List kind={commentsOn ? COMMENTS : POSTS} {...list} />
    </SettingContext>
  );
}

function Summary({ value: { author, html, publishedAt } }: { value: PostView }): ReactNode {
  const isOwn = useSite().viewer.id === author.id;
  return (
    <>
      <span className="block truncate text-muted">
        <bdi className="font-semibold text-ink">{isOwn ? "You" : author.name}</bdi> ·{" "}
        <Time value={publishedAt} />
      </span>
      <span className="block truncate">
        {new DOMParser().parseFromString(html, "text/html").body.textContent}
      </span>
    </>
  );
}
