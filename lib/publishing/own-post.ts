import { authorize, type Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import type { Transaction } from "@/lib/platform/postgres";
import { lockPost, type Post } from "@/lib/posts/post";
import { isAuthor, visibleTo } from "@/lib/posts/rules";

export async function lockOwnPost(
  tx: Transaction,
  viewer: Member,
  id: Id,
  verb: string,
): Promise<Post> {
  const post = visibleTo(viewer, await lockPost(tx, id));
  authorize(isAuthor(viewer, post), `Only its author may ${verb} a post.`);
  return post;
}
