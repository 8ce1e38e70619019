import { eq, or } from "drizzle-orm";
import { conversations, messages, participants } from "@/db/schema/messages";
import {
  conversationColumns,
  entryOfMessage,
  entriesOfConversation,
  type Conversation,
} from "@/lib/delivery/messages/entries";
import { replaceEntries } from "@/lib/lists/change-lists";
import { chunks, groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { tx } from "@/lib/platform/postgres/database";
import { ROWS_PER_INSERT } from "@/lib/platform/postgres/database";
import { ownIdsAmong } from "./own-source";
import type { PreparedTexts } from "./prepare-texts";
import { is, type RecordOf, type SiteRecord } from "./record";
import { refuseAsUnknown } from "./refs";
import { noteMore, noteSkipped, type ImportResult } from "./result";
import { named, type IdOf } from "./write-accounts";

/** Gives how many records added something. Nobody is told: an unread one only counts in the badge. */
export async function writeMessages(
  records: SiteRecord[],
  { idOf, result, texts }: { idOf: IdOf; result: ImportResult; texts: PreparedTexts },
): Promise<number> {
  let [started, sent] = [0, 0];
  for (const record of records.filter(is("conversation"))) {
    if (!(await lockByRef(record.ref)) && (await start(record, idOf))) started++;
  }
  for (const [ref, own] of groupBy(records.filter(is("message")), (it) => it.conversation)) {
    const conversation = await lockByRef(ref);
    if (conversation) sent += await append(conversation, own, idOf, texts);
    else noteSkipped(result, "other_conversation", own.length);
  }
  noteMore(result, "messages", sent);
  return started + sent;
}

/** Gives the function that is shown each record of an input, and refuses a message that comes before its conversation. */
export function checkConversations(): (record: SiteRecord) => void {
  const seen = new Set<string>();
  return (record) => {
    if (record.type === "conversation") seen.add(record.ref);
    if (record.type === "message" && !seen.has(record.conversation))
      refuseAsUnknown(record.at, "conversation", record.conversation);
  };
}

async function lockByRef(ref: string): Promise<Conversation | undefined> {
  const own = (await ownIdsAmong([ref], ":")).get(ref);
  const isNamed = or(
    eq(conversations.ref, ref),
    own === undefined ? undefined : eq(conversations.id, own),
  );
  const [conversation] = await tx()
    .select(conversationColumns)
    .from(conversations)
    .where(isNamed)
    .for("no key update");
  return conversation;
}

async function start(
  { ref, direct, members }: RecordOf<"conversation">,
  idOf: IdOf,
): Promise<boolean> {
  const id = newId();
  const read = new Map<Id, number>(members.map((it) => [idOf({ handle: it.account }), it.read]));
  // If one of the two has left the site, the pair need only be unlike any other.
  const pair = !direct ? null : read.size === 2 ? [...read.keys()].sort().join(":") : id;
  const [made] = await tx()
    .insert(conversations)
    .values({ id, pair, ref })
    .onConflictDoNothing()
    .returning();
  const joined = [...read].map(([accountId, readTo]) => ({
    conversationId: id,
    accountId,
    readTo,
  }));
  if (made && joined.length > 0) await tx().insert(participants).values(joined);
  return made !== undefined;
}

/** A message is known by its position. */
async function append(
  before: Conversation,
  records: RecordOf<"message">[],
  idOf: IdOf,
  texts: PreparedTexts,
): Promise<number> {
  let { size, lastMessageAt } = before;
  const added: (typeof messages.$inferSelect)[] = [];
  for (const record of records) {
    if (record.position <= size) continue;
    size = record.position;
    lastMessageAt = new Date(Math.max(record.publishedAt, (lastMessageAt?.getTime() ?? 0) + 1));
    const authorId = idOf(named(record, "author"));
    const text = record.deleted
      ? { body: null, html: null }
      : { body: record.body, html: texts.renderingOf(record.body).html };
    added.push({
      id: newId(),
      conversationId: before.id,
      position: size,
      authorId,
      publishedAt: lastMessageAt,
      ...text,
    });
  }
  if (added.length === 0) return 0;

  for (const some of chunks(added, ROWS_PER_INSERT)) await tx().insert(messages).values(some);
  await tx()
    .update(conversations)
    .set({ size, lastMessageAt })
    .where(eq(conversations.id, before.id));
  await replaceEntries(entriesOfConversation(before), [
    ...entriesOfConversation({ ...before, lastMessageAt }),
    ...added.map(entryOfMessage),
  ]);
  return added.length;
}
