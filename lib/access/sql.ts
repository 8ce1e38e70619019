// The rules that queries need, as conditions. `sql.test.ts` checks each against its pure function.
// A status is written as a literal: Postgres cannot use a partial index if it is a parameter.
import { sql, type SQL, type SQLWrapper } from "drizzle-orm";
import type { Role } from "@/lib/accounts/account";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Standpoint } from "./audiences";
import { canModerate, type VersionFacts } from "./posts";

/** `post` is the name that the query gives to the table of posts. */
export const isPublishedSql = (post = "posts"): SQL => sql`${sql.raw(post)}.status = 'published'`;

/** `isStaff`, over a row of `accounts`. */
export const isStaffSql = (): SQL => sql`accounts.role in ('moderator', 'admin')`;

export const hasRoleSql = (role: Role): SQL => sql`accounts.role = ${role}`;

export const isRemovedSql = (): SQL => sql`posts.status in ('deleted', 'taken_down')`;

export const wasEverPublicSql = (table = "posts"): SQL => sql`${sql.raw(table)}.was_public`;

/** Whether a feed or a search may show the post. `hidden` is an array of what `hiddenFrom` gives. */
export const isShownSql = (hidden: SQLWrapper, post = "posts"): SQL =>
  sql`${isPublishedSql(post)} and ${sql.raw(post)}.author_id <> all(${hidden})`;

export function canSeeVersionSql(
  viewer: Viewer,
  post: Standpoint,
  version: Record<keyof VersionFacts, SQL>,
): SQL {
  const isOpen = sql`${version.isOwn} or ${version.isShown} or ${version.wasPublic}`;
  return canModerate(viewer, post) ? sql`(${isOpen} or ${version.wasReviewed})` : sql`(${isOpen})`;
}

/** `canSeeFile` for a visitor, over a row of `posts`. */
export const isPublicFileSql = (
  use: Record<"isOnProfile" | "isShown" | "isInAudience", SQL>,
): SQL =>
  sql`(${use.isOnProfile} or ${isPublishedSql()} and ${use.isShown} and ${use.isInAudience})`;

/** The post stands in the lists that anyone reads. After a change of its forum, this follows when a job has run. */
export const isListedForAnyoneSql = (post = "posts"): SQL =>
  sql`(${sql.raw(post)}.followers_of is null and ${sql.raw(post)}.closed_in is null)`;
