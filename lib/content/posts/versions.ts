// A post's row holds the version that it shows. Most posts never have another, and so no row here.
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { posts, postVersions } from "@/db/schema/posts";
import { isPublished } from "@/lib/access/status";
import { linkForCard } from "@/lib/content/cards/link";
import { attach } from "@/lib/content/media/attach";
import { replaceEntries } from "@/lib/lists/change-lists";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { db, tx } from "@/lib/platform/postgres/database";
import { bodyColumn } from "./body";
import { entriesOf } from "./entries";
import type { Post } from "./post";

export type Version = typeof postVersions.$inferSelect;
export type Content = Pick<Version, "body" | "html" | "tags" | "media">;

/** Gives the version with this number, by default the one that the post shows. */
export async function getVersion(post: Post, number = post.version): Promise<Version> {
  const [kept] = await db()
    .select()
    .from(postVersions)
    .where(and(eq(postVersions.postId, post.id), eq(postVersions.number, number)));
  if (kept)
    return { ...kept, wasPublic: number === post.version ? post.wasPublic : kept.wasPublic };

  const isShown = and(eq(posts.id, post.id), eq(posts.version, number));
  const [row] = await db()
    .select({ ...getTableColumns(posts), body: bodyColumn })
    .from(posts)
    .where(isShown);
  const { body, html, tags, media, wasPublic, staffReason, editedAt, publishedAt } = found(
    row,
    "version",
  );
  const writtenAt = new Date(Math.min((editedAt ?? publishedAt).getTime(), Date.now()));
  return { postId: post.id, number, body, html, tags, media, wasPublic, staffReason, writtenAt };
}

/** Gives the shown version a row of its own, as it must have before it is replaced. */
async function keepShownVersion(locked: Post): Promise<void> {
  await tx()
    .insert(postVersions)
    .values(await getVersion(locked))
    .onConflictDoUpdate({
      target: [postVersions.postId, postVersions.number],
      set: { wasPublic: locked.wasPublic },
    });
}

export async function latestNumberOf(post: Pick<Post, "id" | "version">): Promise<number> {
  const [row] = await db()
    .select({ latest: sql<number | null>`max(${postVersions.number})` })
    .from(postVersions)
    .where(eq(postVersions.postId, post.id));
  return row?.latest ?? post.version;
}

/** Stores a version without showing it. */
export async function addVersion(
  locked: Post,
  content: Content,
  staffReason: string | null = null,
): Promise<Version> {
  await keepShownVersion(locked);
  const number = (await latestNumberOf(locked)) + 1;
  const version = {
    ...content,
    postId: locked.id,
    number,
    wasPublic: false,
    staffReason,
    writtenAt: new Date(),
  };
  await tx().insert(postVersions).values(version);
  await attach(locked.id, content.media);
  return version;
}

/** Makes this the version that the post shows, and gives the updated post. */
export async function showVersion(locked: Post, version: Version): Promise<Post> {
  const { number, body, html, tags, media, staffReason, writtenAt } = version;
  await keepShownVersion(locked);
  await tx()
    .update(posts)
    .set({
      version: number,
      body,
      html,
      tags,
      media,
      staffReason,
      card: sql`case when card ->> 'url' = ${linkForCard(html) ?? null} then card end`,
      editedAt: writtenAt,
      editStatus: null,
    })
    .where(eq(posts.id, locked.id));

  const shown = { ...locked, version: number, tags, hasMedia: media.length > 0 };
  await replaceEntries(entriesOf(locked), entriesOf(shown));
  if (isPublished(locked)) await emit("post.edited", [locked.id]);
  return shown;
}

/** Marks an edit that waits or was turned down, while an approved version stays up. */
export async function markEdit(
  id: Id,
  fields: Partial<Pick<typeof posts.$inferSelect, "editStatus" | "reason">>,
): Promise<void> {
  await tx().update(posts).set(fields).where(eq(posts.id, id));
}
