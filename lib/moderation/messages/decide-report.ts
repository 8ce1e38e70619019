import { and, eq, inArray, isNull } from "drizzle-orm";
import { z } from "zod";
import { messages } from "@/db/schema/messages";
import { messageReports } from "@/db/schema/moderation";
import { purgedItems } from "@/db/schema/purges";
import type { Member } from "@/lib/accounts/viewer";
import { hintAtEntries } from "@/lib/delivery/live/hints";
import { rewriteMessages } from "@/lib/delivery/messages/rewrite-messages";
import { changeLists } from "@/lib/lists/change-lists";
import type { Entry } from "@/lib/lists/list";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { reasonSchema } from "../reason";
import { entryOfReport, type MessageReport } from "./entries";

export const reportDecisionSchema = z.discriminatedUnion(
  "outcome",
  [
    z.strictObject({ outcome: z.literal("dismissed") }),
    z.strictObject({ outcome: z.literal("removed"), reason: reasonSchema }),
  ],
  "must be dismissed or removed",
);
export type ReportDecision = z.output<typeof reportDecisionSchema>;

/** The decision closes every open report of the message. A removed message is erased, and keeps its position. */
export async function decideReport(
  moderator: Member,
  id: Id,
  decision: ReportDecision,
): Promise<void> {
  const isReported = eq(messages.id, (await getReport(id)).messageId);
  const changed = await transaction(async () => {
    const [locked] = await tx().select().from(messages).where(isReported).for("no key update");
    const [message, { outcome }] = [found(locked, "message"), await getReport(id)];
    if (outcome === decision.outcome) return [];
    if (outcome)
      throw new Refusal("conflict", "This report has been decided already.", {
        detail: "review_closed",
      });

    const reason = decision.outcome === "removed" ? decision.reason : undefined;
    if (reason) await erase(message);
    const isOpen = and(eq(messageReports.messageId, message.id), isNull(messageReports.outcome));
    const closed = await tx()
      .update(messageReports)
      .set({ outcome: decision.outcome })
      .where(isOpen)
      .returning();
    const left = await unlist(closed);
    const action = reason ? "remove_message" : "dismiss_report";
    await writeLog(moderator, { action, accountId: message.authorId, details: { reason } });
    return left;
  });
  await hintAtEntries(changed);
}

async function erase({ id, authorId }: { id: Id; authorId: Id }): Promise<void> {
  await rewriteMessages([{ id, body: null, html: null }]);
  // Undoing a purge of its author must not bring it back.
  const { accountId, kind, item } = purgedItems;
  await tx()
    .delete(purgedItems)
    .where(and(eq(accountId, authorId), eq(kind, "message"), eq(item, id)));
}

/** For an account that is being deleted, whose messages have been erased. */
export async function dropReportsAgainst(author: Id): Promise<void> {
  const own = db().select({ id: messages.id }).from(messages).where(eq(messages.authorId, author));
  const isOpen = and(inArray(messageReports.messageId, own), isNull(messageReports.outcome));
  await hintAtEntries(
    await transaction(async () =>
      unlist(await tx().delete(messageReports).where(isOpen).returning()),
    ),
  );
}

async function getReport(id: Id): Promise<MessageReport> {
  const [report] = await db().select().from(messageReports).where(eq(messageReports.id, id));
  return found(report, "report");
}

/** Gives the entries that the reports had. */
async function unlist(reports: MessageReport[]): Promise<Entry[]> {
  const remove = reports.map(entryOfReport);
  await changeLists({ remove });
  return remove;
}
