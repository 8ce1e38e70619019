import { and, eq, isNull, lte, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { changeStanding, lockAccounts } from "@/lib/accounts/standing";
import { noticeOnce } from "@/lib/delivery/notifications/of-actions";
import type { Job } from "@/lib/platform/jobs/job";
import { db, transaction, tx } from "@/lib/platform/postgres/database";

const isOver = (): SQL | undefined =>
  and(lte(accounts.suspendedUntil, new Date()), isNull(accounts.deletedAt));

export const endSuspensions: Job = {
  name: "end_suspensions",
  schedule: "* * * * *",
  async run() {
    for (const { id } of await db().select({ id: accounts.id }).from(accounts).where(isOver())) {
      await transaction(async () => {
        await lockAccounts([id]);
        // A moderator may have changed the suspension since it was found.
        if ((await tx().$count(accounts, and(eq(accounts.id, id), isOver()))) === 0) return;
        await changeStanding([id], { status: "active", suspendedFor: null });
        await noticeOnce([id], "unsuspend", id);
      });
    }
  },
};
