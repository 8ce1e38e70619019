import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { isStaff } from "@/lib/access/roles";
import { getMember } from "@/lib/accounts/find-account";
import { changeStanding, lockAccounts, type Standing } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { inBatches } from "@/lib/content/posts/batches";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { transaction } from "@/lib/platform/postgres/database";
import { timeSchema } from "@/lib/platform/validation";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { optionalReasonSchema } from "./reason";

export const statusSchema = optionalReasonSchema
  .extend({
    status: z.enum(["active", "suspended"], "must be active or suspended"),
    until: timeSchema
      .refine((time) => time.getTime() > Date.now(), "must be in the future")
      .optional()
      .describe("When the suspension ends. Without it, it lasts until it is lifted."),
  })
  .refine(({ status, until }) => status === "suspended" || !until, {
    path: ["until"],
    message: "is only for a suspension",
  });

export async function setStatus(
  moderator: Member,
  handle: string,
  { status, reason, until }: z.output<typeof statusSchema>,
): Promise<void> {
  const { id } = await getMember(handle);
  await transaction(async () => {
    await lockMember(id);
    const before = await getMember(handle);
    // The end of the suspension would let it in without anyone's approval.
    if (until && before.status === "pending")
      throw new Refusal("invalid_request", "until: is not for an account that waits for approval");
    const isSuspended = status === "suspended";
    const suspendedFor = isSuspended ? reason || before.suspendedFor : null;
    const end = until?.toISOString();
    const isSame = suspendedFor === before.suspendedFor && (end ?? null) === before.suspendedUntil;
    if (before.status === status && isSame) return;

    await changeStanding([id], { status, suspendedFor, suspendedUntil: until ?? null });
    const action = isSuspended ? "suspend" : before.status === "pending" ? "admit" : "unsuspend";
    await writeLog(moderator, { action, accountId: id, details: { reason, until: end } });
  });
  if (status === "active") return;
  const isScheduled = and(eq(posts.authorId, id), eq(posts.status, "scheduled"));
  await inBatches(isScheduled, (batch) => pullPosts(batch, "withdraw"));
}

/** Locks an account for a moderator's action. Refuses a staff account: staff cannot act against staff. */
export async function lockMember(id: Id): Promise<Standing> {
  const account = found((await lockAccounts([id]))[0], "account");
  if (!isStaff(account)) return account;
  const message = "This account is staff. An admin must change its role first.";
  throw new Refusal("forbidden", message, { detail: "staff" });
}
