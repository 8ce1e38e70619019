import { chunks } from "@/lib/platform/collections";
import { MAX_INGEST_RECORDS } from "@/lib/platform/limits";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { idsOf } from "@/test/client";
import { times, uniqueName } from "@/test/content";
import { firstMinutes } from "./dates";

const isGuests = (index) => index % 5 === 4;

/**
 * A group of `member`, a host and a guest. Its messages are "Message 1", "Message 2" and so on, and the
 * guest wrote every fifth. The member has read them all, so the conversation opens at its end.
 */
export async function writeMessages({ admin, newHandle, actAs }, member, messages) {
  if (messages < 1) throw new Error("A conversation needs a message, or nobody can see it.");
  const [ref, host, guest] = [uniqueName("conversation"), newHandle(), newHandle()];
  const members = [member, host, guest].map((account) => ({ account, read: messages }));
  const records = firstMinutes(messages).map((publishedAt, index) => ({
    type: "message",
    conversation: ref,
    position: index + 1,
    author: isGuests(index) ? guest : host,
    body: `Message ${index + 1}`,
    publishedAt,
  }));
  // Every input that has messages must also have their conversation.
  for (const batch of chunks(records, MAX_INGEST_RECORDS - 1)) {
    await admin.ingest([{ type: "conversation", ref, direct: false, members }, ...batch]);
  }

  // An admin cannot read a conversation.
  const asHost = await actAs(host);
  const [id] = idsOf(await asHost.get("/conversations"));
  const path = `/conversations/${id}/messages`;
  const ids = await asHost.walk(path, { limit: MAX_PAGE_SIZE });

  let sent = messages;
  return {
    id,
    url: `/messages/${id}`,
    path,
    ids,
    guestIds: ids.filter((_, index) => isGuests(index)),

    async send(count) {
      const added = [];
      for (const body of times(count, () => `Message ${++sent}`)) {
        added.push((await asHost.send("POST", path, { body })).message.id);
      }
      return added;
    },

    /** A message cannot be deleted, except with its author's account. */
    deleteGuest: () => admin.send("DELETE", `/users/${guest}`),
  };
}
