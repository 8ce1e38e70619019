import { eq } from "drizzle-orm";
import {
  notificationChoices,
  notifications,
  reminders,
  sentNotifications,
  watches,
} from "@/db/schema/notifications";
import { changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import type { Id } from "@/lib/platform/ids/id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { notificationsList, entryOf } from "./notify";

/** Deletes the notifications, choices, reminders and watches of a deleted account. */
export async function forgetNotificationsOf(account: Id): Promise<void> {
  await transaction(async () => {
    await lockLists([notificationsList(account)]);
    for (const table of [sentNotifications, notificationChoices, reminders, watches])
      await tx().delete(table).where(eq(table.accountId, account));
    const dropped = await tx()
      .delete(notifications)
      .where(eq(notifications.accountId, account))
      .returning();
    await changeLockedLists({ remove: dropped.map(entryOf) });
  });
}
