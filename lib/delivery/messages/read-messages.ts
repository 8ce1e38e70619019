import { and, eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { mutesAndBlocks } from "@/db/schema/follows";
import { conversations, messages, participants } from "@/db/schema/messages";
import { accountColumns } from "@/lib/accounts/find-account";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { fitColumns, fitted, roomFor } from "@/lib/content/posts/answer-room";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor, valueOf, type Slot } from "@/lib/lists/page";
import { groupBy } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { ownConversation } from "./conversation";
import { conversationsList, messagesList } from "./entries";
import { unreadMessages } from "./reading";
import { conversationSchema, messageSchema, type ConversationView, type MessageView } from "./view";

export const conversationMessages = defineList({
  params: z.object({ id: idSchema }),
  orders: ["oldest", "newest"],
  value: messageSchema,
  open: async ({ id }, _order, viewer: Viewer) => ({
    list: messagesList((await ownConversation(viewer.id, id)).id),
  }),
  present: presentMessages,
});

/** The caller must have checked that the viewer is in the conversation. */
export async function presentMessages(viewer: Viewer, ids: Id[]): Promise<Slot<MessageView>[]> {
  const [loaded, hidden] = [
    await loadMessages(isAnyOf(messages.id, ids, "bigint"), roomFor("items", ids)),
    await hiddenFrom(viewer),
  ];
  return slotsFor(
    ids,
    loaded.map(({ message }) => message),
    ({ author }) => hidden.has(author.id),
  );
}

export const ownConversations = defineList({
  params: z.object({}),
  orders: ["active"],
  value: conversationSchema,
  open: (_params, _order, viewer: Viewer) => ({
    list: conversationsList(found(viewer.id, "account")),
  }),
  present: presentConversations,
});

export async function getConversation(viewer: Viewer, id: Id): Promise<ConversationView> {
  return found(valueOf((await presentConversations(viewer, [id]))[0]), "conversation");
}

async function loadMessages(
  filter: SQL,
  room: number,
): Promise<{ conversationId: Id; message: MessageView }[]> {
  const { id, conversationId, html, publishedAt } = messages;
  const loaded = await db()
    .select({ id, conversationId, author: accountColumns, ...fitColumns(html, room), publishedAt })
    .from(messages)
    .innerJoin(accounts, eq(accounts.id, messages.authorId))
    .where(filter);
  return loaded.flatMap(({ conversationId, html, isExcerpt, publishedAt, ...message }) =>
    html === null
      ? []
      : [
          {
            conversationId,
            message: {
              ...message,
              ...fitted(html, isExcerpt),
              publishedAt: publishedAt.toISOString(),
            },
          },
        ],
  );
}

/** A conversation that the viewer is not in, or has left, is shown as gone. */
async function presentConversations(viewer: Viewer, ids: Id[]): Promise<Slot<ConversationView>[]> {
  const hidden = await hiddenFrom(viewer);
  const { conversationId, accountId, readTo } = participants;
  const unread = sql<number>`(select count(*)::int from (${unreadMessages(sql`${viewer.role}`)}) as unread)`;
  const isBlocked = sql<boolean>`pair is not null and exists (
    select from ${participants} as other join ${mutesAndBlocks} on kind = 'blocks'
      and (shuns.account_id, target_id) in ((other.account_id, participants.account_id), (participants.account_id, other.account_id))
    where other.conversation_id = conversations.id)`;
  const own = await db()
    .select({ id: conversations.id, pair: conversations.pair, unread, isBlocked })
    .from(conversations)
    .innerJoin(
      participants,
      and(eq(conversationId, conversations.id), eq(accountId, found(viewer.id, "account"))),
    )
    .where(isAnyOf(conversations.id, ids, "bigint"));
  const ownIds = own.map(({ id }) => id);

  const everyone = await db()
    .select({ conversationId, account: accountColumns, readTo })
    .from(participants)
    .innerJoin(accounts, eq(accounts.id, accountId))
    .where(isAnyOf(conversationId, ownIds, "bigint"))
    .orderBy(accountId);
  const members = groupBy(everyone, (member) => member.conversationId);
  const latest = await loadMessages(
    sql`(conversation_id, position) in (
    select id, size from ${conversations} where ${isAnyOf(conversations.id, ownIds, "bigint")})`,
    roomFor("inner"),
  );
  const shown = latest.filter(({ message }) => !hidden.has(message.author.id));
  const lastOf = new Map(shown.map(({ conversationId, message }) => [conversationId, message]));

  const views = own.map(({ id, pair, unread, isBlocked }): ConversationView => ({
    id,
    isGroup: pair === null,
    members: (members.get(id) ?? []).map(({ account, readTo }) => {
      return { account, readTo: hidden.has(account.id) ? null : readTo };
    }),
    unread,
    obstacle: members.get(id)?.length === 1 ? "alone" : isBlocked ? "blocked" : null,
    lastMessage: lastOf.get(id) ?? null,
  }));
  return slotsFor(ids, views);
}
