import { z } from "zod";
import type { Viewer } from "@/lib/accounts/viewer";
import { idSchema, type Id } from "@/lib/ids/id";
import { defineList } from "@/lib/lists/define-list";
import type { OpenList } from "@/lib/lists/locate";
import type { Slot } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import {
  commentsList,
  hotCommentsList,
  hotTopCommentsList,
  keyOfPost,
  topCommentsList,
} from "@/lib/posts/lists";
import { findOncePublic } from "@/lib/posts/post";
import { openPostList } from "@/lib/posts/post-lists";
import { presentPosts } from "@/lib/posts/present-posts";
import { isComment } from "@/lib/posts/top-comments";
import { chainsOf } from "./chains";
import { repliesOf } from "./replies";
import { COMMENT_VIEWS, commentSchema, type Comment, type CommentView } from "./view";

export const postComments = defineList({
  params: z.object({
    id: idSchema,
    view: z.enum(COMMENT_VIEWS, `must be one of: ${COMMENT_VIEWS.join(", ")}`).default("flat"),
  }),
  orders: ["oldest", "newest", "hot"],
  value: commentSchema,
  async open({ id, view }, order) {
    const post = found(await findOncePublic(id), "post");
    const isHot = order === "hot";
    // What is below a comment is the second level already.
    if (view === "two-level" && !isComment(post)) return openTopComments(id, isHot);
    return openPostList(commentsList(id), isHot ? hotCommentsList(id) : undefined);
  },
  present: (viewer: Viewer, ids, { view }) => presentComments(viewer, ids, view),
});

function openTopComments(root: Id, isHot: boolean): OpenList {
  return {
    list: isHot ? hotTopCommentsList(root) : topCommentsList(root),
    async formerKey(id) {
      const post = await findOncePublic(id);
      return post?.ancestors.at(-1) === root ? keyOfPost(post) : undefined;
    },
  };
}

async function presentComments(
  viewer: Viewer,
  ids: Id[],
  view: CommentView,
): Promise<Slot<Comment>[]> {
  const slots = await presentPosts(viewer, ids);
  if (view === "flat") return slots;
  if (view === "nested") {
    const chains = await chainsOf(viewer, ids);
    return slots.map((slot, at) =>
      slot.state === "live" ? { ...slot, value: { ...slot.value, chain: chains[at] } } : slot,
    );
  }
  const all = await repliesOf(viewer, ids);
  return slots.map((slot, at) => {
    const replies = all[at];
    if (slot.state === "live") return { ...slot, value: { ...slot.value, replies } };
    return replies ? { ...slot, remains: { replies } } : slot;
  });
}
