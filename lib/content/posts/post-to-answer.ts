import { canAnswer, isShareable } from "@/lib/access/posts";
import { refuseIfBlocked } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Member } from "@/lib/accounts/viewer";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { findPostFor, type Post, type SeenPost } from "./post";

/** A post that the member may like, comment on, quote or repost. A repost is not one: its original is. */
export async function postToAnswer(member: Member, id: Id, field?: string): Promise<SeenPost> {
  const post = await findPostFor(member, id);
  const isOpen = post && canAnswer(member, post);
  if (!isOpen && field) throw new Refusal("not_found", `${field}: no such post`);
  const open = found(isOpen ? post : undefined, "post");
  await refuseIfBlocked(member, open.authorId);
  return open;
}

/** A post that the member may quote or repost. */
export async function postToShare(member: Member, id: Id, field?: string): Promise<Post> {
  const post = await postToAnswer(member, id, field);
  if (isShareable(post)) return post;
  const message = "Only a post that anyone may see can be reposted or quoted.";
  throw new Refusal("forbidden", message, { detail: "not_shareable" });
}
