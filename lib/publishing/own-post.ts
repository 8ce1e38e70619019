import { isAuthor } from "@/lib/access/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { lockPost, type SeenPost } from "@/lib/content/posts/post";
import { visibleTo } from "@/lib/content/posts/visible-to";
import type { Id } from "@/lib/platform/ids/id";

export async function lockOwnPost(viewer: Member, id: Id, verb: string): Promise<SeenPost> {
  const post = await visibleTo(viewer, await lockPost(id));
  authorize(isAuthor(viewer, post), `Only its author may ${verb} a post.`);
  return post;
}
