import { groupContent, groupMemberContent } from "@/lib/accounts/groups/entries";
import {
  followContent,
  muteAndBlockContent,
  requestContent,
} from "@/lib/accounts/relations/entries";
import { rosterContent } from "@/lib/accounts/standing";
import { findStaleThreads } from "@/lib/content/forums/check-threads";
import { forumContent, threadContent } from "@/lib/content/forums/entries";
import { findWrongVoteTotals } from "@/lib/content/polls/ballots";
import { postContent } from "@/lib/content/posts/entries";
import { topCommentContent } from "@/lib/content/posts/top-comments";
import { bookmarkContent } from "@/lib/content/reactions/bookmarks";
import { findWrongCounters } from "@/lib/content/reactions/check-counters";
import { likerContent } from "@/lib/content/reactions/likers";
import { findWrongQuotes } from "@/lib/delivery/live/link-quotes";
import { conversationContent, messageContent } from "@/lib/delivery/messages/entries";
import { notificationContent } from "@/lib/delivery/notifications/notify";
import { findWrongAudiences } from "@/lib/discovery/audiences/check-audiences";
import { findWrongUnreadIndex } from "@/lib/discovery/dog-ears/index-threads";
import { unreadContent } from "@/lib/discovery/dog-ears/unread-threads";
import { findWrongTimeline, inboxContent } from "@/lib/discovery/feeds/check-feeds";
import { latestContent } from "@/lib/discovery/feeds/latest";
import { recommendedContent } from "@/lib/discovery/feeds/recommended";
import { hotContent } from "@/lib/discovery/hot/rerank";
import { findWrongCopies } from "@/lib/discovery/leaderboards/check-mirror";
import { findWrongPoints } from "@/lib/discovery/leaderboards/check-points";
import { findWrongSearchIndex } from "@/lib/discovery/search/index-posts";
import { labContent } from "@/lib/lab/posts";
import { findWrongCachedSlices } from "@/lib/lists/check/check-cache";
import { checkLists } from "@/lib/lists/check/check-lists";
import type { Fault, Skipped } from "@/lib/lists/check/fault";
import { messageReportContent } from "@/lib/moderation/messages/entries";
import { noteContent } from "@/lib/moderation/notes/entries";
import { forumQueueContent } from "@/lib/moderation/forum-queue";
import type { Job } from "@/lib/platform/jobs/job";
import { log } from "@/lib/platform/process/log";
import { queueContent } from "@/lib/publishing/reviews/review";
import { invitationContent } from "@/lib/sign-in/invitations/invitation";
import { logContent } from "@/lib/site/audit-log/write-log";

const CONTENTS = [
  postContent,
  topCommentContent,
  threadContent,
  forumContent,
  groupContent,
  groupMemberContent,
  followContent,
  requestContent,
  muteAndBlockContent,
  inboxContent,
  latestContent,
  recommendedContent,
  unreadContent,
  bookmarkContent,
  likerContent,
  hotContent,
  labContent,
  queueContent,
  messageReportContent,
  noteContent,
  forumQueueContent,
  logContent,
  rosterContent,
  invitationContent,
  messageContent,
  conversationContent,
  notificationContent,
];

/** Finds all derived data (lists, caches, counts) that disagrees with the content, in the order to repair it. */
export async function* checkSite(skipped: Skipped = new Set()): AsyncGenerator<Fault> {
  yield* checkIndexes(skipped);
  yield* findWrongCachedSlices();
  yield* checkCounts();
}

/** The checks of lists and indexes, which need no Redis. */
export async function* checkIndexes(skipped: Skipped = new Set()): AsyncGenerator<Fault> {
  yield* findWrongAudiences(skipped);
  yield* checkLists(CONTENTS, skipped);
  yield* findStaleThreads(skipped);
  yield* findWrongUnreadIndex(skipped);
  yield* findWrongQuotes(skipped);
  yield* findWrongTimeline();
  yield* findWrongSearchIndex(skipped);
}

async function* checkCounts(): AsyncGenerator<Fault> {
  yield* findWrongCounters();
  yield* findWrongVoteTotals();
  yield* findWrongPoints();
  yield* findWrongCopies();
}

export const reconcileCounts: Job = {
  name: "reconcile_counts",
  schedule: "23 3 * * *",
  async run() {
    for await (const fault of checkCounts()) {
      await fault.repair();
      log.warn(`Repaired: ${fault.description}`);
    }
  },
};
