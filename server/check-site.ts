import { rosterContent } from "@/lib/accounts/standing";
import { logContent } from "@/lib/audit-log/write-log";
import { findWrongTimeline, inboxContent } from "@/lib/feeds/check-feeds";
import { latestContent } from "@/lib/feeds/latest";
import { recommendedContent } from "@/lib/feeds/recommended";
import { followContent, shunContent } from "@/lib/follows/lists";
import { findStaleThreads } from "@/lib/forums/check-threads";
import { forumContent, threadContent } from "@/lib/forums/lists";
import { hotContent } from "@/lib/hot/rerank";
import { labContent } from "@/lib/lab/posts";
import { findWrongCopies } from "@/lib/leaderboards/check-mirror";
import { findWrongPoints } from "@/lib/leaderboards/check-points";
import { findWrongCachedSlices } from "@/lib/lists/check/check-cache";
import { checkLists } from "@/lib/lists/check/check-lists";
import type { Fault, Skipped } from "@/lib/lists/check/fault";
import { conversationContent, messageContent } from "@/lib/messages/lists";
import { notificationContent } from "@/lib/notifications/notify";
import type { Job } from "@/lib/platform/jobs";
import { log } from "@/lib/platform/log";
import { postContent } from "@/lib/posts/lists";
import { topCommentContent } from "@/lib/posts/top-comments";
import { bookmarkContent } from "@/lib/reactions/bookmarks";
import { findWrongCounters } from "@/lib/reactions/check-counters";
import { likerContent } from "@/lib/reactions/likers";
import { queueContent } from "@/lib/reviews/review";
import { findWrongSearchIndex } from "@/lib/search/index-posts";

const CONTENTS = [
  postContent,
  topCommentContent,
  threadContent,
  forumContent,
  followContent,
  shunContent,
  inboxContent,
  latestContent,
  recommendedContent,
  bookmarkContent,
  likerContent,
  hotContent,
  labContent,
  queueContent,
  logContent,
  rosterContent,
  messageContent,
  conversationContent,
  notificationContent,
];

/** Everything in which what is derived disagrees with the content, in the order to repair it. */
export async function* checkSite(skipped: Skipped = new Set()): AsyncGenerator<Fault> {
  yield* checkIndexes(skipped);
  yield* findWrongCachedSlices();
  yield* checkCounts();
}

/** The part that needs no Redis. */
export async function* checkIndexes(skipped: Skipped = new Set()): AsyncGenerator<Fault> {
  yield* checkLists(CONTENTS, skipped);
  yield* findStaleThreads(skipped);
  yield* findWrongTimeline();
  yield* findWrongSearchIndex(skipped);
}

async function* checkCounts(): AsyncGenerator<Fault> {
  yield* findWrongCounters();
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
