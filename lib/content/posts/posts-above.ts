import type { Viewer } from "@/lib/accounts/viewer";
import { valueOf } from "@/lib/lists/page";
import { presentPosts } from "./present-posts";
import type { PostView } from "./view";

const MAX_POSTS_ABOVE = 5;

/** The nearest posts that lead up to a post, oldest first. It stops at one that the viewer may not see. */
export async function postsAbove(viewer: Viewer, post: PostView): Promise<PostView[]> {
  const above: PostView[] = [];
  for (let id = post.answered?.id; id && above.length < MAX_POSTS_ABOVE;) {
    const earlier = valueOf((await presentPosts(viewer, [id]))[0]);
    if (earlier) above.unshift(earlier);
    id = earlier?.answered?.id;
  }
  return above;
}
