import { and, eq, sql } from "drizzle-orm";
import { posts, postVersions } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { entriesOf } from "@/lib/content/posts/entries";
import { idsOf, lockPostsWhere, postColumns, type Post } from "@/lib/content/posts/post";
import { hintAtPosts } from "@/lib/delivery/live/hint-at-posts";
import { linkQuotes } from "@/lib/delivery/live/link-quotes";
import { rerankPosts } from "@/lib/discovery/hot/rerank";
import { indexPosts } from "@/lib/discovery/search/index-posts";
import { replaceEntries } from "@/lib/lists/change-lists";
import { byId } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { enqueue } from "@/lib/platform/jobs/job";
import { isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";

/** A post that was never edited here. Any edit adds rows to `post_versions`, even one in review or rejected. */
export const isUntouched = and(
  isPublishedSql(),
  sql`not exists (select from ${postVersions} where post_id = posts.id)`,
);

export type Rewrite = { id: Id } & Partial<
  Pick<typeof posts.$inferSelect, "body" | "html" | "tags" | "media" | "poll" | "editedAt">
>;

/** Overwrites posts that are untouched, leaving no history. Gives the ids of those that changed. */
export function rewritePosts(rewrites: Rewrite[]): Promise<Id[]> {
  return transaction(async () => {
    const locked = byId(await lockPostsWhere(isAnyOf(posts.id, idsOf(rewrites), "bigint")));

    const [before, after] = [[] as Post[], [] as Post[]];
    for (const { id, ...fields } of rewrites) {
      // The owner or a moderator may have changed the post since it was found.
      const changed = await tx()
        .update(posts)
        .set(fields)
        .where(and(eq(posts.id, id), isUntouched))
        .returning(postColumns);
      before.push(...changed.flatMap(() => locked.get(id) ?? []));
      after.push(...changed);
    }
    if (after.length === 0) return [];

    await replaceEntries(before.flatMap(entriesOf), after.flatMap(entriesOf));
    // Queue the jobs for search, hints, quotes and ranking directly. An event would also tell webhooks of an edit.
    for (const job of [indexPosts, hintAtPosts, linkQuotes, rerankPosts])
      await enqueue(job, { ids: idsOf(after) });
    return idsOf(after);
  });
}
