import { and, eq, isNotNull } from "drizzle-orm";
import { messages } from "@/db/schema/messages";
import { messageReports } from "@/db/schema/moderation";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { hintAtEntries } from "@/lib/delivery/live/hints";
import { findOwnConversation } from "@/lib/delivery/messages/conversation";
import { changeLists } from "@/lib/lists/change-lists";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { tellStaff } from "../tell-staff";
import { entryOfReport } from "./entries";

/** A member reports a message once. A block does not stop them, or an abuser could block their victim. */
export async function reportMessage(member: Member, id: Id, reason: string): Promise<void> {
  const added = await transaction(async () => {
    // The lock keeps the message from being removed before this report is in the list.
    const [row] = await tx()
      .select({ authorId: messages.authorId, conversationId: messages.conversationId })
      .from(messages)
      .where(and(eq(messages.id, id), isNotNull(messages.body)))
      .for("no key update");
    const conversation = row && (await findOwnConversation(member.id, row.conversationId));
    const { authorId } = found(conversation && row, "message");
    authorize(authorId !== member.id, "You cannot report your own message.");

    const isOwn = and(eq(messageReports.messageId, id), eq(messageReports.accountId, member.id));
    const [earlier] = await tx().select().from(messageReports).where(isOwn);
    if (earlier?.outcome) {
      const message = "You have reported this message already, and a moderator has decided on it.";
      throw new Refusal("conflict", message, { detail: "reported_already" });
    }
    if (earlier) return [];

    const report = {
      id: newId(),
      messageId: id,
      accountId: member.id,
      reason,
      createdAt: new Date(),
      outcome: null,
    };
    await tx().insert(messageReports).values(report);
    await changeLists({ add: [entryOfReport(report)] });
    await tellStaff(member, "message_report", id);
    return [entryOfReport(report)];
  });
  await hintAtEntries(added);
}
