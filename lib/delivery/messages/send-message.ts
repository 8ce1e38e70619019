import { eq } from "drizzle-orm";
import { z } from "zod";
import { conversations, messages } from "@/db/schema/messages";
import { accountOf } from "@/lib/accounts/find-account";
import { refuseIfBlocked } from "@/lib/accounts/relations/mutes-and-blocks";
import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { replaceEntries } from "@/lib/lists/change-lists";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { emit } from "@/lib/platform/jobs/events";
import { MAX_POST_CHARACTERS } from "@/lib/platform/limits";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { filledTextUpTo } from "@/lib/platform/validation";
import { lockConversation } from "./conversation";
import { entryOfMessage, entriesOfConversation, type Conversation } from "./entries";
import { advanceReading } from "./reading";
import type { MessageView } from "./view";

export const sendSchema = z.strictObject({
  body: filledTextUpTo(MAX_POST_CHARACTERS).describe("Markdown"),
});

export function sendMessage(
  author: Member,
  id: Id,
  { body, html }: { body: string; html: string },
): Promise<MessageView> {
  return transaction(async () => {
    await holdActive(author);
    const before = await lockConversation(author.id, id);
    await refuseIfUnheard(author, before);

    // Date each message after the previous one, whatever the clocks say, so that they sort in commit order.
    const publishedAt = new Date(Math.max(Date.now(), (before.lastMessageAt?.getTime() ?? 0) + 1));
    const grown = { size: before.size + 1, lastMessageAt: publishedAt };
    const message = { id: newId(), conversationId: id, position: grown.size, publishedAt };
    await tx()
      .insert(messages)
      .values({ ...message, authorId: author.id, body, html });
    await tx().update(conversations).set(grown).where(eq(conversations.id, id));
    await advanceReading(author, id, grown.size);
    await replaceEntries(entriesOfConversation(before), [
      ...entriesOfConversation({ ...before, ...grown }),
      entryOfMessage(message),
    ]);
    await emit("conversation.changed", [id]);
    await emit("message.sent", [message.id]);

    return {
      id: message.id,
      author: accountOf(author),
      html,
      isExcerpt: false,
      publishedAt: publishedAt.toISOString(),
    };
  });
}

/** Refuses a message that nobody would get. In a group, a block only hides the two members from each other. */
export async function refuseIfUnheard(
  author: Member,
  { pair, memberIds }: Conversation,
): Promise<void> {
  const other = memberIds.find((member) => member !== author.id);
  if (!other) throw new Refusal("conflict", "Everyone else has left.", { detail: "alone" });
  if (pair) await refuseIfBlocked(author, other);
}
