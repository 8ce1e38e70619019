import { rosterList } from "@/lib/accounts/standing";
import { sizesOf } from "@/lib/lists/peek";
import { queueList } from "@/lib/publishing/reviews/review";
import { messageReportsList } from "./messages/entries";

/** The reviews, the reported messages and the sign-ups that wait for a moderator. */
export async function countWaiting(): Promise<Record<"queue" | "messages" | "pending", number>> {
  const lists = [queueList, messageReportsList, rosterList("pending")];
  const [queue = 0, messages = 0, pending = 0] = await sizesOf(lists);
  return { queue, messages, pending };
}
