import { and, lt, sql } from "drizzle-orm";
import { authSessions, authUsers, authVerifications, qrCodes } from "@/db/schema/auth";
import type { Job } from "@/lib/platform/jobs/job";
import { db } from "@/lib/platform/postgres/database";
import { forgetEndedInvitations } from "./invitations/manage";
import { hasNoAccount } from "./newcomers";
import { giveUpOldMails } from "./security-mail";

export const sweepSignIns: Job = {
  name: "sweep_sign_ins",
  schedule: "*/15 * * * *",
  async run() {
    const hourAgo = sql`now() - interval '1 hour'`;
    await db()
      .delete(authUsers)
      .where(and(lt(authUsers.createdAt, hourAgo), hasNoAccount));
    for (const table of [authSessions, authVerifications, qrCodes])
      await db().delete(table).where(lt(table.expiresAt, hourAgo));
    await giveUpOldMails();
    await forgetEndedInvitations();
  },
};
