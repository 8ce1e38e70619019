import { z } from "zod";
import type { Member } from "@/lib/accounts/viewer";
import { badgesList } from "@/lib/delivery/live/badges";
import { countUnreadConversations } from "@/lib/delivery/messages/reading";
import { MAX_COUNTED_THREADS } from "@/lib/platform/limits";
import { countUnreadThreads } from "./count-threads";
import { countUnreadNotifications } from "./read-notifications";

export const badgesSchema = z.object({
  notifications: z.int(),
  conversations: z.int().describe("Those with a message that you have not read."),
  unread: z.int().describe(`The threads of \`/me/unread\`, up to ${MAX_COUNTED_THREADS}.`),
  unreadByForum: z
    .record(z.string(), z.int())
    .describe("The same threads, by their forum's slug. A forum with none is left out."),
  list: z.string().describe("Subscribe to this route to hear when they may have changed."),
});
export type Badges = z.output<typeof badgesSchema>;

export async function getBadges(member: Member): Promise<Badges> {
  const [notifications, conversations, unreadByForum] = await Promise.all([
    countUnreadNotifications(member),
    countUnreadConversations(member),
    countUnreadThreads(member),
  ]);
  const unread = Object.values(unreadByForum).reduce((sum, count) => sum + count, 0);
  return { notifications, conversations, unread, unreadByForum, list: badgesList(member.id).id };
}
