import { applyAction, type Circumstances } from "@/lib/content/posts/apply-action";
import { idsOf, type Post } from "@/lib/content/posts/post";
import { closeReviews } from "@/lib/publishing/reviews/review";
import { forgetReports } from "@/lib/publishing/reviews/second-look";

/**
 * Takes posts out of sight, and out of the review queue. A second look outlasts a deletion, or an
 * author could do harm and then hide it from the moderators.
 */
export async function pullPosts(
  locked: Post[],
  action: "withdraw" | "delete" | "take_down" | "uphold",
  circumstances?: Circumstances,
): Promise<void> {
  const ids = idsOf(await applyAction(locked, action, circumstances));
  if (action === "take_down" || action === "uphold") {
    await forgetReports(ids);
    await closeReviews(ids, "rejected", ["second_look"]);
  }
  await closeReviews(ids, "lapsed", ["post", "edit"]);
}
