"use client";

import { useMemo, type ReactNode } from "react";
import type { ItemKind } from "@/components/list/item-kind";
import { List, type ListProps } from "@/components/list/list";
import { FirstComments } from "@/components/posts/first-comments";
import { Post, SettingContext } from "@/components/posts/post";
import { POSTS } from "@/components/posts/post-list";
import type { Comment } from "@/lib/comments/view";
import type { Id } from "@/lib/ids/id";
import { Chain } from "./chain";

const COMMENTS: ItemKind<Comment> = {
  noun: "comment",
  Summary: POSTS.Summary,
  Item: ({ value, position }) => (
    <Post
      {...{ value, position }}
      replies={value.replies}
      context={value.chain && <Chain id={value.id} folded={value.chain} />}
    />
  ),
  Remains: ({ id, remains: { replies } }) =>
    replies && (
      <div className="mt-3 sm:pl-12">
        <FirstComments id={id} {...replies} areReplies />
      </div>
    ),
};

export function CommentList({ on, ...list }: ListProps<Comment> & { on: Id }): ReactNode {
  const setting = useMemo(() => ({ commentsOn: on }), [on]);
  return (
    <SettingContext value={setting}>
      <List kind={COMMENTS} {...list} />
    </SettingContext>
  );
}
