import { inArray, sql } from "drizzle-orm";
import { conversations, messages } from "@/db/schema/messages";
import { replaceEntries } from "@/lib/lists/change-lists";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { noteLocks, rows, tx, unnestRows } from "@/lib/platform/postgres/database";
import { conversationColumns, entriesOfConversation, type Conversation } from "./entries";

/** Takes the text out of messages, or puts it back. A conversation with no text left leaves its members' lists. */
export async function rewriteMessages(
  texts: { id: Id; body: string | null; html: string | null }[],
): Promise<void> {
  const table = unnestRows(texts, {
    id: ["bigint", (it) => it.id],
    body: ["text", (it) => it.body],
    html: ["text", (it) => it.html],
  });
  const touched = await rows<{ id: Id }>(sql`
    select distinct conversation_id as id from ${messages} join ${table} using (id)`);
  const ids = touched.map(({ id }) => id);
  const isTouched = inArray(conversations.id, ids);
  const load = (): Promise<Conversation[]> =>
    tx().select(conversationColumns).from(conversations).where(isTouched);

  noteLocks("conversations", ids);
  await tx().execute(
    sql`select from ${conversations} where ${isTouched} order by id for no key update`,
  );
  const before = await load();
  await tx().execute(sql`
    update ${messages} set body = given.body, html = given.html from ${table} where messages.id = given.id`);
  await tx().execute(sql`
    update ${conversations} set last_message_at = (
      select published_at from ${messages} where conversation_id = conversations.id and position = size
        and exists (select from ${messages} where conversation_id = conversations.id and html is not null))
    where ${isTouched}`);
  await replaceEntries(
    before.flatMap(entriesOfConversation),
    (await load()).flatMap(entriesOfConversation),
  );
  await emit("conversation.changed", ids);
  await emit("conversation.rewritten", ids);
}
