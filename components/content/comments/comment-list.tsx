"use client";

import { useMemo, type ReactNode } from "react";
import type { Comment } from "@/lib/content/comments/view";
import type { Id } from "@/lib/platform/ids/id";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { useClosure } from "../forums/live-thread";
import { FirstComments } from "../posts/first-comments";
import { Post } from "../posts/post";
import { POSTS } from "../posts/post-list";
import { SettingContext } from "../posts/setting";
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
      <div className="mt-3 pl-13">
        <FirstComments Post={Post} id={id} {...replies} areReplies />
      </div>
    ),
};

export function CommentList({
  on,
  ...list
}: Omit<ListProps<Comment>, "isClosed"> & { on: Id }): ReactNode {
  const isClosed = useClosure() !== undefined;
  const setting = useMemo(() => ({ commentsOn: on }), [on]);
  return (
    <SettingContext value={setting}>
      <List kind={COMMENTS} {...list} isClosed={isClosed} />
    </SettingContext>
  );
}
