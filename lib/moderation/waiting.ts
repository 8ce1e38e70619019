import { isStaff } from "@/lib/access/roles";
import { rosterList } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { sizesOf } from "@/lib/lists/peek";
import { queueList } from "@/lib/publishing/reviews/review";
import { countForumQueue } from "./forum-queue";
import { messageReportsList } from "./messages/entries";

/** The reviews, the reported messages and the sign-ups that wait for a moderator. */
export async function countWaiting(
  moderator: Member,
): Promise<Record<"queue" | "messages" | "pending", number>> {
  if (!isStaff(moderator))
    return { queue: await countForumQueue(moderator), messages: 0, pending: 0 };
  const lists = [queueList, messageReportsList, rosterList("pending")];
  const [queue = 0, messages = 0, pending = 0] = await sizesOf(lists);
  return { queue, messages, pending };
}
