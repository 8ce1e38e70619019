// The answer to a send was lost, and its author has changed the message and sent it again.
import { and, eq, isNotNull, notExists } from "drizzle-orm";
import { messages } from "@/db/schema/messages";
import { messageReports } from "@/db/schema/moderation";
import { keyIsUsed, type Earlier } from "@/lib/accounts/idempotency";
import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { MESSAGE_CORRECTION_MINUTES } from "@/lib/platform/limits";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { MINUTE_MS } from "@/lib/platform/time";
import { lockConversation } from "./conversation";
import { refuseIfUnheard } from "./send-message";
import type { MessageView } from "./view";

type Answer = { message: MessageView };

/** A message has no history, so one that is old, reported or removed is left as it is. Gives undefined then. */
export async function correctMessage(
  author: Member,
  id: Id,
  { body, html }: { body: string; html: string },
  { answer, isOnlyReworded }: Earlier,
): Promise<Answer | undefined> {
  if (!isOnlyReworded) throw keyIsUsed();
  const { message } = answer as Answer;
  if (Date.now() - Date.parse(message.publishedAt) > MESSAGE_CORRECTION_MINUTES * MINUTE_MS)
    return undefined;
  return transaction(async () => {
    await holdActive(author);
    await refuseIfUnheard(author, await lockConversation(author.id, id));
    const reports = tx()
      .select()
      .from(messageReports)
      .where(eq(messageReports.messageId, message.id));
    const changed = await tx()
      .update(messages)
      .set({ body, html })
      .where(and(eq(messages.id, message.id), isNotNull(messages.html), notExists(reports)))
      .returning({ id: messages.id });
    if (changed.length === 0) return undefined;
    await emit("conversation.changed", [id]);
    await emit("conversation.rewritten", [id]);
    return { message: { ...message, html } };
  });
}
