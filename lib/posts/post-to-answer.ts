import type { Member } from "@/lib/accounts/viewer";
import { refuseIfBlocked } from "@/lib/follows/shuns";
import type { Id } from "@/lib/ids/id";
import { found, Refusal } from "@/lib/platform/errors";
import { findPost, type Post } from "./post";

/** A post that the member may like, comment on, quote or repost. A repost is not one: its original is. */
export async function postToAnswer(member: Member, id: Id, field?: string): Promise<Post> {
  const post = await findPost(id);
  const isOpen = post?.status === "published" && post.repostOf === null;
  if (!isOpen && field) throw new Refusal("not_found", `${field}: no such post`);
  const open = found(isOpen ? post : undefined, "post");
  await refuseIfBlocked(member, open.authorId);
  return open;
}
