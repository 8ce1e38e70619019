import { and, eq, lt, sql, type SQL } from "drizzle-orm";
import { conversations, messages, participants } from "@/db/schema/messages";
import { isHiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Member } from "@/lib/accounts/viewer";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { db, rows, transaction } from "@/lib/platform/postgres/database";
import { preparedSql } from "@/lib/platform/postgres/prepared";
import { ownConversation } from "./conversation";

/** Marks messages as read. The mark never moves back, so a device that lags cannot make them unread again. */
export async function markRead(reader: Member, id: Id, messageId: Id): Promise<void> {
  await ownConversation(reader.id, id);
  const [message] = await db()
    .select({ position: messages.position })
    .from(messages)
    .where(and(eq(messages.id, messageId), eq(messages.conversationId, id)));
  const { position } = found(message, "message");
  await transaction(async () => {
    if (await advanceReading(reader, id, position)) await emit("conversation.changed", [id]);
  });
}

/** Moves the reader's mark forward to `position`. Returns whether it moved. */
export async function advanceReading(reader: Member, id: Id, position: number): Promise<boolean> {
  const { conversationId, accountId, readTo } = participants;
  const moved = await db()
    .update(participants)
    .set({ readTo: position })
    .where(and(eq(conversationId, id), eq(accountId, reader.id), lt(readTo, position)))
    .returning();
  return moved.length > 0;
}

/** Selects, for a row of `participants`, the unread messages that are neither erased nor hidden from that member. */
export const unreadMessages = (role: SQL): SQL => sql`
  select id, position from ${messages}
  where messages.conversation_id = participants.conversation_id and position > read_to
    and html is not null and not ${isHiddenFrom(sql`participants.account_id`, role, sql`author_id`)}`;

export function findFirstUnread(reader: Member, id: Id): Promise<Id | undefined> {
  return findUnread(reader, id, sql`position`);
}

export function findLastUnread(reader: Member, id: Id): Promise<Id | undefined> {
  return findUnread(reader, id, sql`position desc`);
}

async function findUnread(reader: Member, id: Id, order: SQL): Promise<Id | undefined> {
  const [first] = await rows<{ id: Id }>(sql`
    select id from ${participants}, lateral (${unreadMessages(sql`${reader.role}`)} order by ${order} limit 1) as first
    where conversation_id = ${id} and account_id = ${reader.id}`);
  return first?.id;
}

const selectUnreadCount = preparedSql<{ count: number }>(
  "unread_conversations",
  sql`select count(*)::int from ${participants} join ${conversations} on conversations.id = conversation_id
    where account_id = ${sql.placeholder("id")} and read_to < size and last_message_at > ${sql.placeholder("since")}
      and exists (${unreadMessages(sql`${sql.placeholder("role")}`)})`,
);

export async function countUnreadConversations(
  { id, role }: Member,
  since = new Date(0),
): Promise<number> {
  return (await selectUnreadCount({ id, role, since }))[0]?.count ?? 0;
}
