import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import { emit } from "@/lib/platform/events";
import { transaction } from "@/lib/platform/postgres";
import { bodySchema } from "./add-posts";
import { renderMarkdown } from "./markdown";
import { lockPost } from "./post";
import { canEdit, visibleTo } from "./rules";

export const editPostSchema = z.strictObject({ body: bodySchema });

export async function editPost(
  viewer: Member,
  id: Id,
  { body }: z.output<typeof editPostSchema>,
): Promise<void> {
  const html = renderMarkdown(body);
  await transaction(async (tx) => {
    const post = visibleTo(viewer, await lockPost(tx, id));
    authorize(canEdit(viewer, post), "Only its author may edit a post.");
    await tx
      .update(posts)
      .set({ body, html, editedAt: new Date(), version: sql`${posts.version} + 1` })
      .where(eq(posts.id, id));
    if (post.wasPublic) await emit(tx, "post.edited", [id]);
  });
}
