// A post that came from another Dogear site has a new id here. Its former id is its ref, and links in texts,
// such as the credit of a quote, still name that.
import { and, eq, sql, type SQL } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { postColumns, type Post } from "./post";

/** Starts the `source` that a site gives to its own posts in an export. */
export const SITE_SOURCE_PREFIX = "dogear:";

export const isMovedSql = (): SQL => sql`starts_with(posts.source, ${SITE_SOURCE_PREFIX})`;

export async function findMovedPost(formerId: Id): Promise<Post | undefined> {
  const [post] = await db()
    .select(postColumns)
    .from(posts)
    .where(and(eq(posts.ref, formerId), isMovedSql()))
    .limit(1);
  return post;
}
