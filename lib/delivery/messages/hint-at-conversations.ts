import { conversations } from "@/db/schema/messages";
import { badgesList } from "@/lib/delivery/live/badges";
import { sendHints } from "@/lib/delivery/live/hints";
import type { Consumer } from "@/lib/platform/jobs/events";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { conversationColumns, conversationsList, messagesList } from "./entries";

/** The hints name no message, so a socket that is still subscribed just after leaving a group learns little. */
export const hintAtConversations: Consumer = {
  name: "hint_at_conversations",
  events: ["conversation.changed"],
  async run({ ids }) {
    const changed = await db()
      .select(conversationColumns)
      .from(conversations)
      .where(isAnyOf(conversations.id, ids, "bigint"));
    await sendHints(
      changed.flatMap(({ id, memberIds }) => [
        { list: messagesList(id).id, changed: [] },
        ...memberIds.map((member) => ({ list: conversationsList(member).id, changed: [id] })),
        ...memberIds.map((member) => ({ list: badgesList(member).id, changed: [] })),
      ]),
    );
  },
};

export const hintAtRewrites: Consumer = {
  name: "hint_at_rewrites",
  events: ["conversation.rewritten"],
  run: ({ ids }) => sendHints(ids.map((id) => ({ list: messagesList(id).id, changed: "all" }))),
};
