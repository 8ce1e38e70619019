import { canSee } from "@/lib/access/posts";
import type { Viewer } from "@/lib/accounts/viewer";
import { found } from "@/lib/platform/errors";
import { findPostFor, type Post, type SeenPost } from "./post";

/** Gives the post, or refuses. A post that the rule hides is refused like one that never existed. */
export async function visibleTo(
  viewer: Viewer,
  post?: Pick<Post, "id">,
  rule = canSee,
): Promise<SeenPost> {
  const seen = post && (await findPostFor(viewer, post.id));
  return found(seen && rule(viewer, seen) ? seen : undefined, "post");
}
