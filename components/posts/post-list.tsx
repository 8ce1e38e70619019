"use client";

import { useTranslations } from "next-intl";
import { useMemo, type ReactNode } from "react";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { useSite } from "@/components/site/providers";
import { Time } from "@/components/ui/time";
import { excerptOf } from "@/lib/posts/excerpt";
import type { PostView } from "@/lib/posts/view";
import { Post, SettingContext, type Setting } from "./post";

export const POSTS: ItemKind<PostView> = { noun: "post", Item: Post, Summary };
const COMMENTS: ItemKind<PostView> = { ...POSTS, noun: "comment" };

export function PostList({
  showContext,
  commentsOn,
  ...list
}: ListProps<PostView> & Setting): ReactNode {
  const setting = useMemo(() => ({ showContext, commentsOn }), [showContext, commentsOn]);
  return (
    <SettingContext value={setting}>
      <List kind={commentsOn ? COMMENTS : POSTS} {...list} />
    </SettingContext>
  );
}

function Summary({ value }: { value: PostView }): ReactNode {
  const { author, publishedAt } = value;
  const t = useTranslations("posts");
  const isOwn = useSite().viewer.id === author.id;
  return (
    <>
      <span className="block truncate text-muted">
        <bdi className="font-semibold text-ink">{isOwn ? t("you") : author.name}</bdi> ·{" "}
        <Time value={publishedAt} />
      </span>
      <span className="block truncate">{excerptOf((value.original ?? value).html)}</span>
    </>
  );
}
