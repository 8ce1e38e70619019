import { and, eq, inArray, lt, notInArray } from "drizzle-orm";
import { notifications, notifiedWatchers, sentNotifications } from "@/db/schema/notifications";
import { changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import type { Id } from "@/lib/platform/ids/id";
import { drain } from "@/lib/platform/jobs/batches";
import type { Job } from "@/lib/platform/jobs/job";
import { READ_NOTIFICATION_DAYS, SENT_NOTICE_DAYS } from "@/lib/platform/limits";
import { daysAgo, db, transaction, tx } from "@/lib/platform/postgres/database";
import { NOTICES_PER_TRANSACTION, notificationsList, entryOf } from "./notify";

export const sweepNotifications: Job = {
  name: "sweep_notifications",
  schedule: "47 3 * * *",
  isBacklog: true,
  async run() {
    for (const table of [sentNotifications, notifiedWatchers]) {
      await db()
        .delete(table)
        .where(lt(table.createdAt, daysAgo(SENT_NOTICE_DAYS)));
    }
    await drain({ next: findExpired, work: drop, fullBatch: NOTICES_PER_TRANSACTION });
  },
};

async function findExpired(except: Id[]): Promise<Id[]> {
  const { id, isRead, updatedAt } = notifications;
  const isExpired = and(eq(isRead, true), lt(updatedAt, daysAgo(READ_NOTIFICATION_DAYS)));
  const expired = await db()
    .select({ id })
    .from(notifications)
    .where(and(isExpired, notInArray(id, except)))
    .limit(NOTICES_PER_TRANSACTION);
  return expired.map((it) => it.id);
}

function drop(ids: Id[]): Promise<void> {
  return transaction(async () => {
    const isAmong = inArray(notifications.id, ids);
    const expired = await tx().select().from(notifications).where(isAmong);
    await lockLists(expired.map(({ accountId }) => notificationsList(accountId)));
    await tx().delete(notifications).where(isAmong);
    await changeLockedLists({ remove: expired.map(entryOf) });
  });
}
