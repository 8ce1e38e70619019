import { and, isNull, ne, or, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { forumModerators } from "@/db/schema/forums";
import type { REPORT_KINDS } from "@/db/schema/notifications";
import { posts } from "@/db/schema/posts";
import { isForumModeratorSql } from "@/lib/access/audiences";
import { isStaffSql } from "@/lib/access/sql";
import type { Member } from "@/lib/accounts/viewer";
import { idsOf } from "@/lib/content/posts/post";
import { noticeOnce } from "@/lib/delivery/notifications/of-actions";
import type { Id } from "@/lib/platform/ids/id";
import { tx } from "@/lib/platform/postgres/database";

/** Notifies staff of a report that has reached them. The report of a post also goes to its forum's own moderators. */
export async function tellStaff(
  reporter: Member,
  kind: (typeof REPORT_KINDS)[number],
  subject: Id,
): Promise<void> {
  const { id, deletedAt } = accounts;
  const moderatesPost = sql`accounts.id in (
    select candidate.account_id from ${forumModerators} as candidate, ${posts}
    where posts.id = ${subject} and ${isForumModeratorSql(sql`candidate.account_id`)})`;
  const recipients = await tx()
    .select({ id })
    .from(accounts)
    .where(and(or(isStaffSql(), moderatesPost), isNull(deletedAt), ne(id, reporter.id)));
  await noticeOnce(idsOf(recipients), kind, subject);
}
