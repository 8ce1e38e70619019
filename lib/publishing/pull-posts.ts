import type { Transaction } from "@/lib/platform/postgres";
import { applyAction, type Circumstances } from "@/lib/posts/apply-action";
import { idsOf, type Post } from "@/lib/posts/post";
import { closeReviews } from "@/lib/reviews/review";
import { settleReports } from "@/lib/reviews/second-look";

/** Takes posts out of sight, and so out of the review queue. */
export async function pullPosts(
  tx: Transaction,
  locked: Post[],
  action: "withdraw" | "delete" | "take_down",
  circumstances?: Circumstances,
): Promise<void> {
  const ids = idsOf(await applyAction(tx, locked, action, circumstances));
  if (action === "take_down") {
    await settleReports(tx, ids);
    await closeReviews(tx, ids, "rejected", "second_look");
  }
  await closeReviews(tx, ids, "lapsed");
}
