import { and, isNull, ne } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import type { REPORT_KINDS } from "@/db/schema/notifications";
import { isStaffSql } from "@/lib/access/sql";
import type { Member } from "@/lib/accounts/viewer";
import { idsOf } from "@/lib/content/posts/post";
import { noticeOnce } from "@/lib/delivery/notifications/of-actions";
import type { Id } from "@/lib/platform/ids/id";
import { tx } from "@/lib/platform/postgres/database";

/** Notifies staff of a report that has reached them. */
export async function tellStaff(
  reporter: Member,
  kind: (typeof REPORT_KINDS)[number],
  subject: Id,
): Promise<void> {
  const { id, deletedAt } = accounts;
  const staff = await tx()
    .select({ id })
    .from(accounts)
    .where(and(isStaffSql(), isNull(deletedAt), ne(id, reporter.id)));
  await noticeOnce(idsOf(staff), kind, subject);
}
