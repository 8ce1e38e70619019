import { and, eq, inArray, isNull, type SQL } from "drizzle-orm";
import { z } from "zod";
import { messages } from "@/db/schema/messages";
import { messageReports } from "@/db/schema/moderation";
import { purgedItems } from "@/db/schema/purges";
import type { Member } from "@/lib/accounts/viewer";
import { hintAtEntries } from "@/lib/delivery/live/hints";
import { entryOfMessage } from "@/lib/delivery/messages/entries";
import { changeLists } from "@/lib/lists/change-lists";
import type { Entry } from "@/lib/lists/list";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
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

    const closed = await closeReports(eq(messageReports.messageId, message.id), decision.outcome);
    const accountId = message.authorId;
    if (decision.outcome === "dismissed") {
      await writeLog(moderator, { action: "dismiss_report", accountId });
      return closed;
    }
    await tx().update(messages).set({ body: null, html: null }).where(isReported);
    // Undoing a purge of its author must not bring it back.
    await tx()
      .delete(purgedItems)
      .where(
        and(
          eq(purgedItems.accountId, accountId),
          eq(purgedItems.kind, "message"),
          eq(purgedItems.item, message.id),
        ),
      );
    await emit("conversation.changed", [message.conversationId]);
    await writeLog(moderator, {
      action: "remove_message",
      accountId,
      details: { reason: decision.reason },
    });
    return [...closed, entryOfMessage(message)];
  });
  await hintAtEntries(changed);
}

/** For an account that is being deleted, whose messages have been erased. */
export async function closeReportsAgainst(author: Id): Promise<void> {
  const own = db().select({ id: messages.id }).from(messages).where(eq(messages.authorId, author));
  await hintAtEntries(
    await transaction(() => closeReports(inArray(messageReports.messageId, own), "removed")),
  );
}

async function getReport(id: Id): Promise<MessageReport> {
  const [report] = await db().select().from(messageReports).where(eq(messageReports.id, id));
  return found(report, "report");
}

/** Gives the entries that the reports had. */
async function closeReports(filter: SQL, outcome: ReportDecision["outcome"]): Promise<Entry[]> {
  const isOpen = and(filter, isNull(messageReports.outcome));
  const closed = await tx().update(messageReports).set({ outcome }).where(isOpen).returning();
  const remove = closed.map(entryOfReport);
  await changeLists({ remove });
  return remove;
}
