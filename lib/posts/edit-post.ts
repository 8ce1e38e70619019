import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { authorize, type Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import { changeLists } from "@/lib/lists/change-lists";
import type { Place } from "@/lib/lists/list";
import { emit } from "@/lib/platform/events";
import { transaction } from "@/lib/platform/postgres";
import { bodySchema } from "./add-posts";
import { placesOf } from "./lists";
import { renderPost } from "./markdown";
import { lockPost } from "./post";
import { canEdit, visibleTo } from "./rules";

export const editPostSchema = z.strictObject({ body: bodySchema });

export async function editPost(
  viewer: Member,
  id: Id,
  { body }: z.output<typeof editPostSchema>,
): Promise<void> {
  const { html, tags } = renderPost(body);
  await transaction(async (tx) => {
    const post = visibleTo(viewer, await lockPost(tx, id));
    authorize(canEdit(viewer, post), "Only its author may edit a post.");
    authorize(post.repostOf === null, "A repost has no text to edit.");
    await tx
      .update(posts)
      .set({ body, html, tags, editedAt: new Date(), version: sql`${posts.version} + 1` })
      .where(eq(posts.id, id));
    const [before, after] = [placesOf(post), placesOf({ ...post, tags })];
    await changeLists(tx, { remove: without(before, after), add: without(after, before) });
    if (post.wasPublic) await emit(tx, "post.edited", [id]);
  });
}

function without(places: Place[], others: Place[]): Place[] {
  const lists = new Set(others.map(({ list }) => list.id));
  return places.filter(({ list }) => !lists.has(list.id));
}
