import { forgetIdempotencyKeys } from "@/lib/accounts/idempotency";
import { makeCard, queueCards } from "@/lib/content/cards/make-cards";
import { mergeCountsFor } from "@/lib/content/counters/merge";
import { saveViews } from "@/lib/content/counters/views";
import { bumpThreadsOfPosts } from "@/lib/content/forums/bump-threads";
import { sweepMedia } from "@/lib/content/media/sweep";
import { followOriginals } from "@/lib/content/posts/repost";
import { relistBookmarks } from "@/lib/content/reactions/bookmarks";
import { listLikers } from "@/lib/content/reactions/likers";
import { hintAtAccess } from "@/lib/delivery/live/access";
import { hintAtFollows } from "@/lib/delivery/live/hint-at-follows";
import { hintAtChains, hintAtPosts } from "@/lib/delivery/live/hint-at-posts";
import { linkQuotes } from "@/lib/delivery/live/link-quotes";
import { hintAtReviews } from "@/lib/delivery/live/hint-at-reviews";
import { hintAtShelves } from "@/lib/delivery/live/hint-at-shelves";
import { hintAtConversations, hintAtRewrites } from "@/lib/delivery/messages/hint-at-conversations";
import {
  deliverNotices,
  noticeLikes,
  notifyOfDecisions,
} from "@/lib/delivery/notifications/of-actions";
import { notifyOfPosts } from "@/lib/delivery/notifications/of-posts";
import { remindOfMessages } from "@/lib/delivery/notifications/reminders";
import { sendReminder } from "@/lib/delivery/notifications/send-reminders";
import { sweepNotifications } from "@/lib/delivery/notifications/sweep";
import { pushMessages } from "@/lib/delivery/push/queue-pushes";
import { sendPush } from "@/lib/delivery/push/send-push";
import { relistAudiences } from "@/lib/discovery/audiences/relist";
import { markThreadsUnread, recheckUnreadThreads } from "@/lib/discovery/dog-ears/index-threads";
import { fanOut, pushToInboxes } from "@/lib/discovery/feeds/fan-out";
import { listLatest } from "@/lib/discovery/feeds/latest";
import { partitionTimelineJob } from "@/lib/discovery/feeds/partitions";
import { trimInboxesJob } from "@/lib/discovery/feeds/trim-inboxes";
import { rerankPosts } from "@/lib/discovery/hot/rerank";
import { mirrorBoards } from "@/lib/discovery/leaderboards/mirror";
import { awardPoints, dropPastBoards } from "@/lib/discovery/leaderboards/points";
import { renderAnew } from "@/lib/discovery/render-anew";
import {
  indexBacklog,
  indexMovedPosts,
  indexMovedThreads,
  indexPosts,
} from "@/lib/discovery/search/index-posts";
import { countTagsOfPosts } from "@/lib/discovery/tags/count-tags";
import { cleanLab } from "@/lib/lab/scratch";
import { sweepListsJob } from "@/lib/lists/sweep";
import { forgetServiceFailures } from "@/lib/moderation/admin/service-failures";
import { askClassifier } from "@/lib/moderation/classifier";
import { endSuspensions } from "@/lib/moderation/end-suspensions";
import { finishMerge } from "@/lib/moderation/merge-threads";
import { finishDeletion } from "@/lib/moderation/removal/delete-account";
import { forgetUndoneReposts } from "@/lib/moderation/removal/forget-reposts";
import { sweepLeftovers } from "@/lib/moderation/removal/sweep-leftovers";
import { freeAbandonedJobs } from "@/lib/platform/ids/abandoned-jobs";
import { attachSlowWorker, attachWorker } from "@/lib/platform/ids/new-id";
import { splittingOnFailure } from "@/lib/platform/jobs/batches";
import { deliverEventsTo, type Consumer } from "@/lib/platform/jobs/events";
import type { Job } from "@/lib/platform/jobs/job";
import type { SlowJob } from "@/lib/platform/jobs/slow-job";
import { startSlowRunner } from "@/lib/platform/jobs/slow-runner";
import { startWorker } from "@/lib/platform/jobs/worker";
import { vacuumEmbedded } from "@/lib/platform/postgres/vacuum";
import { publishDuePosts } from "@/lib/publishing/publish-due-posts";
import { noticeViews, reviewMuchViewed } from "@/lib/publishing/reviews/second-look";
import { sendSecurityMail } from "@/lib/sign-in/security-mail";
import { sweepSignIns } from "@/lib/sign-in/sweep";
import { callWebhook, giveUpOldCalls, queueWebhookCalls } from "@/lib/site/webhooks/deliver";
import { importSite } from "@/lib/transfer/import/by-admin/run-site-import";
import { importUpload } from "@/lib/transfer/import/import-uploads";
import { reconcileCounts } from "./check-site";

const consumers: Consumer[] = [
  bumpThreadsOfPosts,
  markThreadsUnread,
  recheckUnreadThreads,
  fanOut,
  listLatest,
  indexPosts,
  indexMovedPosts,
  indexMovedThreads,
  countTagsOfPosts,
  queueCards,
  hintAtPosts,
  hintAtChains,
  linkQuotes,
  hintAtReviews,
  hintAtShelves,
  hintAtConversations,
  hintAtRewrites,
  hintAtFollows,
  hintAtAccess,
  notifyOfPosts,
  notifyOfDecisions,
  remindOfMessages,
  pushMessages,
  rerankPosts,
  followOriginals,
  relistBookmarks,
  forgetUndoneReposts,
];

/** These use only the site's own stores. A command runs them too, so that what it wrote is listed when it ends. */
export const jobs: Job<never>[] = [
  ...consumers,
  pushToInboxes,
  indexBacklog,
  trimInboxesJob,
  partitionTimelineJob,
  publishDuePosts,
  saveViews,
  mergeCountsFor([awardPoints, listLikers, noticeViews, noticeLikes]),
  deliverNotices,
  sweepSignIns,
  reviewMuchViewed,
  endSuspensions,
  giveUpOldCalls,
  forgetServiceFailures,
  sweepMedia,
  sweepNotifications,
  sweepLeftovers,
  finishDeletion,
  finishMerge,
  mirrorBoards,
  reconcileCounts,
  dropPastBoards,
  sweepListsJob,
  freeAbandonedJobs,
  forgetIdempotencyKeys,
  cleanLab,
  vacuumEmbedded,
  deliverEventsTo(consumers, queueWebhookCalls),
].map(splittingOnFailure);

/** These call other hosts, or may take hours over an archive or a forum. Only `start` and `worker` run them. */
export const slowJobs: SlowJob[] = [
  askClassifier,
  callWebhook,
  importSite,
  importUpload,
  makeCard,
  relistAudiences,
  renderAnew,
  sendPush,
  sendSecurityMail,
  sendReminder,
];

/** Gives the function that stops both runners. */
export async function startRunners(): Promise<() => Promise<void>> {
  const ordinary = await startWorker(jobs, attachWorker);
  const slow = startSlowRunner(slowJobs, attachSlowWorker);
  return async () => void (await Promise.all([ordinary.stop(), slow.stop()]));
}
