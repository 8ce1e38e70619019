import { and, eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { reviews } from "@/db/schema/moderation";
import { postVersions } from "@/db/schema/posts";
import {
  canInspect,
  canModerate,
  canSeeEarlierMedia,
  canSeeWhatStaffReplaced,
  isAuthor,
} from "@/lib/access/posts";
import { canSeeVersionSql, wasEverPublicSql } from "@/lib/access/sql";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { changeSchema, diffWithoutBlocking } from "@/lib/content/markdown/diff";
import { mediaSchema, viewOfMedia } from "@/lib/content/media/view";
import { found } from "@/lib/platform/errors";
import { idSchema } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { loadPosts } from "./load-posts";
import type { SeenPost } from "./post";
import { getVersion } from "./versions";
import { barePostSchema } from "./view";
import { visibleTo } from "./visible-to";

export const historyQuerySchema = z.object({
  id: idSchema,
  version: z
    .string()
    .regex(/^[1-9]\d{0,8}$/, "must be a whole number from 1")
    .transform(Number)
    .optional()
    .describe("By default, the one that the post shows."),
});

export const historySchema = z.object({
  post: barePostSchema,
  version: z.object({
    number: z.int(),
    writtenAt: z.iso.datetime(),
    wasPublic: z.boolean(),
    staffReason: z.string().nullable().describe("If a moderator wrote it: why."),
    body: z.string(),
    media: z.array(mediaSchema).describe("Of an earlier version, only for its author and staff."),
    changes: z.array(changeSchema).describe("To its Markdown, from `previous`."),
    previous: z.int().nullable().describe("The nearest one that the viewer may see."),
    next: z.int().nullable(),
  }),
});
export type History = z.output<typeof historySchema>;

export async function getHistory(
  viewer: Viewer,
  { id, version }: z.output<typeof historyQuerySchema>,
): Promise<History> {
  const post = await visibleTo(viewer, { id }, canInspect);
  const [loaded] = await loadPosts(viewer, [id], { rule: canInspect });
  const isHidden = !canModerate(viewer, post) && (await hiddenFrom(viewer)).has(post.authorId);
  const shown = found(isHidden || post.repostOf ? undefined : loaded?.post, "post");

  const wanted = version ?? post.version;
  const { previous, next, isOpen } = await findAround(viewer, post, wanted);
  const { number, writtenAt, wasPublic, staffReason, body, media } = await getVersion(
    post,
    found(isOpen ? wanted : undefined, "version"),
  );
  const before = previous === null ? body : (await getVersion(post, previous)).body;
  const isPrivy = canSeeEarlierMedia(viewer, post);
  const earlierMedia = isPrivy ? media.map((file) => viewOfMedia(file)) : [];
  return {
    post: shown,
    version: {
      ...{ number, wasPublic, staffReason, body, previous, next },
      writtenAt: writtenAt.toISOString(),
      media: number === shown.version ? shown.media : earlierMedia,
      changes: await diffWithoutBlocking(before, body, viewer.id),
    },
  };
}

function isOpenTo(viewer: Viewer, post: SeenPost): SQL | undefined {
  const isSinceStaffEdit = sql`number >= (
    select coalesce(max(edit.number), 0) from ${postVersions} as edit
    where edit.post_id = ${post.id} and edit.staff_reason is not null)`;
  const isVisible = canSeeVersionSql(viewer, post, {
    isOwn: sql`${isAuthor(viewer, post)}`,
    isShown: sql`number = ${post.version}`,
    wasPublic: wasEverPublicSql("post_versions"),
    wasReviewed: sql`exists (
      select from ${reviews} where reviews.post_id = ${post.id} and reviews.version = number)`,
  });
  return canSeeWhatStaffReplaced(viewer, post) ? isVisible : and(isVisible, isSinceStaffEdit);
}

async function findAround(
  viewer: Viewer,
  post: SeenPost,
  wanted: number,
): Promise<{ previous: number | null; next: number | null; isOpen: boolean }> {
  const [row] = await db()
    .select({
      previous: sql<number | null>`max(number) filter (where number < ${wanted})`,
      next: sql<number | null>`min(number) filter (where number > ${wanted})`,
      isOpen: sql<boolean>`coalesce(bool_or(number = ${wanted}), false) or ${wanted === post.version}`,
    })
    .from(postVersions)
    .where(and(eq(postVersions.postId, post.id), isOpenTo(viewer, post)));
  return found(row, "version");
}
