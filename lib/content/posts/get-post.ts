import { eq } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Viewer } from "@/lib/accounts/viewer";
import { viewOfMedia } from "@/lib/content/media/view";
import { valueOf } from "@/lib/lists/page";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { bodyColumn } from "./body";
import { findPost } from "./post";
import { presentPosts } from "./present-posts";
import { getVersion, latestNumberOf } from "./versions";
import type { PostWithBody } from "./view";

export async function getPost(viewer: Viewer, id: Id): Promise<PostWithBody> {
  const [slot] = await presentPosts(viewer, [id]);
  const post = found(valueOf(slot), "post");
  const [row] = await db().select({ body: bodyColumn }).from(posts).where(eq(posts.id, id));
  return { ...post, body: found(row, "post").body, edit: post.editStatus && (await latestOf(id)) };
}

async function latestOf(id: Id): Promise<PostWithBody["edit"]> {
  const post = found(await findPost(id), "post");
  const { body, media } = await getVersion(post, await latestNumberOf(post));
  return { body, media: media.map((file) => viewOfMedia(file)) };
}
