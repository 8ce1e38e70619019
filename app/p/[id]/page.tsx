import { redirect } from "next/navigation";
import { currentViewer, loadOr404, queryOf, type RouteProps } from "@/app/_lib/request";
import { conversationOf } from "@/components/content/posts/paths";
import type { Viewer } from "@/lib/accounts/viewer";
import { locatePost } from "@/lib/content/posts/locate-post";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { termsSchema } from "@/lib/discovery/search/terms";
import { valueOf } from "@/lib/lists/page";
import { idSchema, type Id } from "@/lib/platform/ids/id";

export default async function PermalinkPage(props: RouteProps<"id">): Promise<never> {
  const viewer = await currentViewer();
  const path = await loadOr404(idSchema, (await props.params).id, (id) => pathOf(viewer, id));
  // A search result's link has the query, so that the post's page can mark the matches.
  const { q } = await queryOf(props);
  const marks = termsSchema.safeParse(q).success && new URLSearchParams({ q: q ?? "" });
  redirect(marks ? `${path}${path.includes("?") ? "&" : "?"}${marks}` : path);
}

/** A profile post opens as a conversation. Any other post, and one that is gone, opens at its place in its list. */
async function pathOf(viewer: Viewer, id: Id): Promise<string> {
  const path = await locatePost(viewer, id);
  const post = path.startsWith("/u/") && valueOf((await presentPosts(viewer, [id]))[0]);
  return post && !post.original ? conversationOf(post) : path;
}
