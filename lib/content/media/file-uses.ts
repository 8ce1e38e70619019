// Finds where a file is used, and asks `lib/access` who may therefore see it.
import { sql, type SQL } from "drizzle-orm";
import { attachments, uploads } from "@/db/schema/media";
import { reviews } from "@/db/schema/moderation";
import { posts, postVersions } from "@/db/schema/posts";
import { isInAudienceSql, standpointColumns } from "@/lib/access/audiences";
import { canSeeFile, type FileUse } from "@/lib/access/files";
import { canEnter } from "@/lib/access/site";
import { isPublicFileSql, wasEverPublicSql } from "@/lib/access/sql";
import { ANONYMOUS, type Viewer } from "@/lib/accounts/viewer";
import { rows } from "@/lib/platform/postgres/database";
import { site } from "@/lib/site/site";
import { hasFile, isOnProfile } from "./sweep";

const fromUsesOf = (name: string): SQL => sql`from ${uploads}
  left join ${attachments} on upload_id = uploads.id left join ${posts} on posts.id = post_id
  where ${hasFile(name)}`;

const isIn = (table: "posts" | "post_versions"): SQL =>
  sql`${sql.raw(table)}.media @> jsonb_build_array(jsonb_build_object('id', uploads.id::text))`;

const isShown = sql`(${isIn("posts")} or posts.card #>> '{image,id}' = uploads.id::text)`;

const isInVersion = (condition: SQL): SQL => sql`exists (select from ${postVersions}
  where post_versions.post_id = posts.id and ${isIn("post_versions")} and ${condition})`;

const hasReview = (condition: SQL): SQL =>
  sql`exists (select from ${reviews} where reviews.post_id = posts.id and ${condition})`;

export async function isPublicFile(name: string): Promise<boolean> {
  const isInAudience = canEnter(ANONYMOUS, await site.read())
    ? isInAudienceSql(undefined)
    : sql`false`;
  const isPublic = isPublicFileSql({ isOnProfile, isShown, isInAudience });
  return (await rows(sql`select ${fromUsesOf(name)} and ${isPublic} limit 1`)).length > 0;
}

/** For a file that is not public, so a visitor is refused without a query. */
export async function isFileShownTo(viewer: Viewer, name: string): Promise<boolean> {
  if (viewer.id === null || !canEnter(viewer, await site.read())) return false;
  const uses = await rows<FileUse>(sql`
    select distinct owner_id = ${viewer.id} as "isOwn", ${isOnProfile} as "isOnProfile", posts.status,
      ${isShown} is true as "isShown", ${hasReview(sql`outcome is null`)} as "hasOpenReview",
      ${isInVersion(wasEverPublicSql("post_versions"))} as "wasPublic",
      ${isInVersion(hasReview(sql`reviews.version = number`))} as "wasReviewed",
      ${standpointColumns(sql`${viewer.id}::bigint`)}
    ${fromUsesOf(name)}`);
  return uses.some((use) => canSeeFile(viewer, use));
}
