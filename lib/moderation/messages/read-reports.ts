// The one place where staff read direct messages: a message with an open report, and the few just before it.
import { and, between, eq, isNull, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { messages } from "@/db/schema/messages";
import { messageReports } from "@/db/schema/moderation";
import { purgedItems } from "@/db/schema/purges";
import { accountSchema } from "@/lib/accounts/account";
import { accountColumns } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { fitColumns, fitted, roomFor, startOfHtml } from "@/lib/content/posts/answer-room";
import { messageSchema, type MessageView } from "@/lib/delivery/messages/view";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { byId, groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { REPORT_CONTEXT_MESSAGES } from "@/lib/platform/limits";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { paced } from "@/lib/platform/process/pacing";
import { messageReportsList } from "./entries";

const messageReportSchema = z
  .object({
    id: z.string(),
    reporter: accountSchema,
    reason: z.string(),
    createdAt: z.iso.datetime(),
    message: messageSchema,
    context: z
      .array(z.object({ author: accountSchema, excerpt: z.string().describe("Plain text.") }))
      .describe(`The start of the ${REPORT_CONTEXT_MESSAGES} messages before it, oldest first.`),
  })
  .meta({ id: "MessageReport" });
export type MessageReportView = z.output<typeof messageReportSchema>;

export const openMessageReports = defineList({
  params: z.object({}),
  orders: ["oldest", "newest"],
  value: messageReportSchema,
  open: () => ({ list: messageReportsList }),
  present: presentReports,
});

/** A report that has been decided is gone, also from an old pin. */
async function presentReports(_viewer: Viewer, ids: Id[]): Promise<Slot<MessageReportView>[]> {
  const { id, messageId, reason, createdAt } = messageReports;
  const open = await db()
    .select({ id, messageId, reason, createdAt, reporter: accountColumns })
    .from(messageReports)
    .innerJoin(accounts, eq(accounts.id, messageReports.accountId))
    .where(and(isAnyOf(id, ids, "bigint"), isNull(messageReports.outcome)));
  const messageIds = open.map((report) => report.messageId);
  const reported = byId(await loadReported(messageIds, roomFor("items", ids)));
  const contextOf = await loadContext(messageIds);

  const views = open.flatMap(({ messageId, createdAt, ...report }): MessageReportView[] => {
    const message = reported.get(messageId);
    if (!message) return [];
    return [
      { ...report, createdAt: createdAt.toISOString(), message, context: contextOf(messageId) },
    ];
  });
  return slotsFor(ids, views);
}

/** A purge of its author hides a message from the conversation. Its report still waits for a decision. */
async function loadReported(ids: Id[], room: number): Promise<MessageView[]> {
  const { id, authorId, publishedAt } = messages;
  const html = sql<string | null>`coalesce(${messages.html}, (
    select purged.html from ${purgedItems} as purged
    where (purged.account_id, purged.kind, purged.item) = (${authorId}, 'message', ${id})))`;
  const loaded = await db()
    .select({ id, author: accountColumns, publishedAt, ...fitColumns(html, room) })
    .from(messages)
    .innerJoin(accounts, eq(accounts.id, authorId))
    .where(isAnyOf(id, ids, "bigint"));
  return loaded.flatMap(({ id, author, publishedAt, html, isExcerpt }) =>
    html === null
      ? []
      : { id, author, publishedAt: publishedAt.toISOString(), ...fitted(html, isExcerpt) },
  );
}

async function loadContext(ids: Id[]): Promise<(message: Id) => MessageReportView["context"]> {
  const reported = alias(messages, "reported");
  const isJustBefore = and(
    eq(messages.conversationId, reported.conversationId),
    between(
      messages.position,
      sql`${reported.position} - ${REPORT_CONTEXT_MESSAGES}`,
      sql`${reported.position} - 1`,
    ),
    sql`${messages.html} is not null`,
  );
  const earlier = await db()
    .select({ before: reported.id, author: accountColumns, start: startOfHtml(messages.html) })
    .from(reported)
    .innerJoin(messages, isJustBefore)
    .innerJoin(accounts, eq(accounts.id, messages.authorId))
    .where(isAnyOf(reported.id, ids, "bigint"))
    .orderBy(messages.position);
  const lines = [];
  for (const { start, ...line } of earlier)
    lines.push({ ...line, excerpt: await paced(() => excerptOf(start)) });
  const byMessage = groupBy(lines, ({ before }) => before);
  return (id) => (byMessage.get(id) ?? []).map(({ author, excerpt }) => ({ author, excerpt }));
}
