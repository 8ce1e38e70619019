import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { reviews } from "@/db/schema/moderation";
import { posts, postVersions } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { detachAllOf } from "@/lib/content/media/attach";
import { inBatches } from "@/lib/content/posts/batches";
import { statusesBefore } from "@/lib/content/posts/lifecycle";
import { OWNED } from "@/lib/content/posts/owned-source";
import { idsOf } from "@/lib/content/posts/post";
import type { Id } from "@/lib/platform/ids/id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { closeReviews } from "@/lib/publishing/reviews/review";

const ERASED = {
  ...{ body: "", html: "", tags: [], media: [], latitude: null, longitude: null, replyToUrl: null },
  ...{ poll: null, card: null },
  // Whoever takes the handle next may import the same archive. A community's is still not brought back.
  ref: sql`case when not starts_with(source, ${OWNED}) then ref end`,
};

/** Deletes the posts of an account that is being deleted. Nobody can restore them, so their text goes too. */
export async function erasePostsOf(author: Id): Promise<void> {
  const isOwn = eq(posts.authorId, author);
  await inBatches(and(isOwn, inArray(posts.status, statusesBefore("delete"))), (batch) =>
    pullPosts(batch, "delete"),
  );
  const isInReview = sql`exists (select from ${reviews} where post_id = posts.id and ${isNull(reviews.outcome)})`;
  await inBatches(and(isOwn, isInReview), (batch) =>
    closeReviews(idsOf(batch), "lapsed", ["post", "edit", "second_look"]),
  );

  await transaction(async () => {
    await tx().update(posts).set(ERASED).where(isOwn);
    const ownIds = tx().select({ id: posts.id }).from(posts).where(isOwn);
    await tx().delete(postVersions).where(inArray(postVersions.postId, ownIds));
    const isEmpty = sql`not exists (select from ${posts} where thread_id = threads.id and ${isPublishedSql()})`;
    await tx()
      .update(threads)
      .set({ title: "" })
      .where(and(eq(threads.authorId, author), isEmpty));
    await detachAllOf(author);
  });
}
