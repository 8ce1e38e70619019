import { sql } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { tags } from "@/db/schema/search";
import { isInAudienceSql } from "@/lib/access/audiences";
import { isPublishedSql } from "@/lib/access/sql";
import { nameOfTag } from "@/lib/content/markdown/hashtags";
import { selectLastEntry } from "@/lib/lists/peek";
import { listIdOf } from "@/lib/lists/sql";
import { rows } from "@/lib/platform/postgres/database";

export const tagViewSchema = z
  .object({ tag: z.string(), posts: z.int().describe("Of those that anyone may see.") })
  .meta({ id: "Tag" });
export type TagView = z.output<typeof tagViewSchema>;

/** The most used tags that start with `typed`. */
export function findTags(typed: string, limit: number): Promise<TagView[]> {
  const prefix = nameOfTag(typed);
  if (typed.trim() && !prefix) return Promise.resolve([]);
  // The table follows a removal or a closed forum only after a job, so the tag's newest post is judged as it is now.
  return rows(sql`
    select label as tag, top.posts
    from (
      select * from ${tags} where name like ${`${prefix.replaceAll("_", "\\_")}%`}
      order by posts desc, name limit ${limit}) as top,
      lateral (${selectLastEntry(listIdOf("tag", sql`top.name`))}) as newest
    where (select ${isPublishedSql()} and ${isInAudienceSql(undefined)} from ${posts} where id = newest.item)
    order by top.posts desc, name`);
}
