import { reviews } from "@/db/schema/moderation";
import { shelfList } from "@/lib/content/posts/entries";
import { findPosts } from "@/lib/content/posts/post";
import type { Consumer } from "@/lib/platform/jobs/events";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { queueList } from "@/lib/publishing/reviews/review";
import { hintsAt, sendHints } from "./hints";

/** Sends hints about a review to the staff's and the author's lists, and to no public list. */
export const hintAtReviews: Consumer = {
  name: "hint_at_reviews",
  events: ["review.opened", "review.changed", "review.closed"],
  async run({ ids }) {
    const touched = await db()
      .select()
      .from(reviews)
      .where(isAnyOf(reviews.id, ids, "bigint"));
    const held = touched.filter(({ kind }) => kind !== "second_look");
    const posts = await findPosts(held.map(({ postId }) => postId));
    await sendHints(
      hintsAt([
        ...ids.map((id) => ({ list: queueList, id })),
        ...posts.map(({ id, authorId }) => ({ list: shelfList("unpublished", authorId), id })),
      ]),
    );
  },
};
