import { and, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { CAUSES, reports, REVIEW_KINDS, reviews } from "@/db/schema/moderation";
import { postVersions } from "@/db/schema/posts";
import { canReview } from "@/lib/access/posts";
import { isStaff } from "@/lib/access/roles";
import { accountSchema } from "@/lib/accounts/account";
import { accountColumns } from "@/lib/accounts/find-account";
import { signedIn, type Viewer } from "@/lib/accounts/viewer";
import { viewOfMedia } from "@/lib/content/media/view";
import { fitColumns, fitted, roomFor } from "@/lib/content/posts/answer-room";
import { loadPosts } from "@/lib/content/posts/load-posts";
import { barePostSchema } from "@/lib/content/posts/view";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { byId, groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { queueList } from "@/lib/publishing/reviews/review";
import { isUnsettledOn } from "@/lib/publishing/reviews/second-look";
import { openForumQueue } from "./forum-queue";

const REPORTS_SHOWN = 10;

export const reviewSchema = z
  .object({
    id: z.string(),
    kind: z.enum(REVIEW_KINDS),
    causes: z.array(z.enum(CAUSES)),
    evidence: z.array(z.string()).describe("The listed words found, and what the classifier said."),
    createdAt: z.iso.datetime(),
    post: barePostSchema.describe("With the `version`, `html` and `media` that are in review."),
    reports: z.object({
      total: z.int(),
      first: z.array(z.object({ account: accountSchema, reason: z.string() })),
    }),
  })
  .meta({ id: "Review" });
export type ReviewView = z.output<typeof reviewSchema>;

export const reviewQueue = defineList({
  params: z.object({}),
  orders: ["oldest", "newest"],
  value: reviewSchema,
  open: (_params, _order, viewer: Viewer) =>
    isStaff(viewer) ? { list: queueList } : openForumQueue(signedIn(viewer)),
  present: presentReviews,
});

/** A closed review is presented as gone, so that its post is no longer shown to staff here. */
export async function presentReviews(viewer: Viewer, ids: Id[]): Promise<Slot<ReviewView>[]> {
  const { postId, number, html, media } = postVersions;
  const open = await db()
    .select({ review: reviews, media, ...fitColumns(html, roomFor("items", ids)) })
    .from(reviews)
    .leftJoin(postVersions, and(eq(postId, reviews.postId), eq(number, reviews.version)))
    .where(and(isAnyOf(reviews.id, ids, "bigint"), isNull(reviews.outcome)));
  const postIds = open.map(({ review }) => review.postId);
  const posts = byId(
    (await loadPosts(viewer, postIds, { rule: canReview })).map(({ post }) => post),
  );
  const reportsOn = await loadReports(postIds);

  const views = open.flatMap(({ review, html, isExcerpt, media }): ReviewView[] => {
    const { id, kind, causes, evidence, createdAt } = review;
    const shown = posts.get(review.postId);
    if (!shown) return [];
    const reviewed = html !== null && {
      ...fitted(html, isExcerpt),
      media: (media ?? []).map((it) => viewOfMedia(it)),
    };
    const post = { ...shown, ...reviewed, version: review.version };
    return [
      {
        id,
        kind,
        causes,
        evidence,
        createdAt: createdAt.toISOString(),
        post,
        reports: kind === "second_look" ? reportsOn(post.id) : { total: 0, first: [] },
      },
    ];
  });
  return slotsFor(ids, views);
}

async function loadReports(postIds: Id[]): Promise<(post: Id) => ReviewView["reports"]> {
  const ranked = db()
    .select({
      postId: reports.postId,
      accountId: reports.accountId,
      reason: reports.reason,
      rank: sql`row_number() over (partition by post_id order by created_at)`.as("rank"),
      total: sql<number>`count(*) over (partition by post_id)::int`.as("total"),
    })
    .from(reports)
    .where(isUnsettledOn(postIds))
    .as("ranked");
  const first = await db()
    .select({
      postId: ranked.postId,
      total: ranked.total,
      reason: ranked.reason,
      account: accountColumns,
    })
    .from(ranked)
    .innerJoin(accounts, eq(accounts.id, ranked.accountId))
    .where(sql`rank <= ${REPORTS_SHOWN}`)
    .orderBy(sql`rank`);
  const byPost = groupBy(first, ({ postId }) => postId);
  return (post) => {
    const own = byPost.get(post) ?? [];
    return {
      total: own[0]?.total ?? 0,
      first: own.map(({ account, reason }) => ({ account, reason })),
    };
  };
}
