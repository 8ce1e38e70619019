// A published post that draws reports or views is reviewed, and stays up meanwhile: otherwise anyone
// could silence another by reporting them.
import { and, countDistinct, eq, sql } from "drizzle-orm";
import { counters } from "@/db/schema/counters";
import { reports, reviews } from "@/db/schema/moderation";
import { isPublished } from "@/lib/access/status";
import type { MergeListener } from "@/lib/content/counters/merge";
import { idsOf, lockPost, type Post } from "@/lib/content/posts/post";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { enqueue, type Job } from "@/lib/platform/jobs/job";
import { db, isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";
import { closeReviews, isOpenOn, openReview, type Cause } from "./review";
import { rules } from "./rules";

async function takeSecondLook(locked: Post, cause: Cause): Promise<void> {
  if (!isPublished(locked)) return;
  const [open] = await tx()
    .update(reviews)
    .set({ causes: sql`array_append(array_remove(causes, ${cause}), ${cause})` })
    .where(isOpenOn([locked.id], ["second_look"]))
    .returning();
  const about = { postId: locked.id, version: locked.version, kind: "second_look" } as const;
  if (!open) await openReview(about, { causes: [cause], evidence: [] });
}

/** An edit does not end a second look: a review of the new version replaces the old review. */
export async function carrySecondLook(edited: Post): Promise<void> {
  const [lapsed] = await closeReviews([edited.id], "lapsed", ["second_look"]);
  const about = { postId: edited.id, version: edited.version, kind: "second_look" } as const;
  if (lapsed) await openReview(about, lapsed);
}

/** A moderator's edit leaves a second look as it is, but about the new version. */
export async function keepSecondLook({ id, version }: Post): Promise<void> {
  const kept = await tx()
    .update(reviews)
    .set({ version })
    .where(isOpenOn([id], ["second_look"]))
    .returning();
  await emit("review.changed", idsOf(kept));
}

export const isUnsettledOn = (postIds: Id[]): ReturnType<typeof and> =>
  and(isAnyOf(reports.postId, postIds, "bigint"), eq(reports.isSettled, false));

/** Gives whether the post is in the queue now, for its reports or for another cause. */
export async function reviewIfReported(locked: Post): Promise<boolean> {
  const { reports: enough } = await rules.read();
  const [{ reporters = 0 } = {}] = await tx()
    .select({ reporters: countDistinct(reports.accountId) })
    .from(reports)
    .where(isUnsettledOn([locked.id]));
  if (enough > 0 && reporters >= enough) await takeSecondLook(locked, "reports");
  return (await tx().$count(reviews, isOpenOn([locked.id], ["second_look"]))) > 0;
}

export async function settleReports(postIds: Id[]): Promise<void> {
  await tx().update(reports).set({ isSettled: true }).where(isUnsettledOn(postIds));
}

/** For posts that are taken down. If one is restored, the same accounts can report it again. */
export async function forgetReports(postIds: Id[]): Promise<void> {
  await tx()
    .delete(reports)
    .where(isAnyOf(reports.postId, postIds, "bigint"));
}

/** This listener leaves the work to a job, since a post must be locked before the counters are. */
export const noticeViews: MergeListener = async (changes) => {
  const viewed = changes.flatMap(({ item, counter }) => (counter === "views" ? [item] : []));
  const ids = viewed.length > 0 ? await findMuchViewed(viewed) : [];
  if (ids.length > 0) await enqueue(reviewMuchViewed, { ids });
};

export const reviewMuchViewed: Job<{ ids: Id[] }> = {
  name: "review_much_viewed",
  async run({ ids }) {
    for (const id of ids) {
      await transaction(async () => {
        const post = await lockPost(id);
        if (post && (await findMuchViewed([id])).length > 0) await takeSecondLook(post, "views");
      });
    }
  },
};

/** Finds the posts that have enough views, and have not been reviewed for that. */
async function findMuchViewed(ids: Id[]): Promise<Id[]> {
  const { views } = await rules.read();
  if (views === 0) return [];
  const due = await db().select({ id: counters.item }).from(counters)
    .where(sql`${isAnyOf(counters.item, ids, "bigint")} and views >= ${views} and not exists (
      select from ${reviews} where post_id = item and 'views' = any(causes) and outcome is distinct from 'lapsed')`);
  return due.map(({ id }) => id);
}
