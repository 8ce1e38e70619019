import { bumpThreadsOfPosts } from "@/lib/forums/bump-threads";
import { forgetIdempotencyKeys } from "@/lib/http/idempotency";
import { freeAbandonedJobs } from "@/lib/ids/lease";
import { cleanLab } from "@/lib/lab/scratch";
import { sweepListsJob } from "@/lib/lists/sweep";
import { hintAtPosts } from "@/lib/live/hint-at-posts";
import { deliverEventsTo, type Consumer } from "@/lib/platform/events";
import type { Job } from "@/lib/platform/jobs";
import { vacuumEmbedded } from "@/lib/platform/vacuum";
import { publishDuePosts } from "@/lib/posts/publish-due-posts";

const consumers: Consumer[] = [bumpThreadsOfPosts, hintAtPosts];

export const jobs: Job<never>[] = [
  deliverEventsTo(consumers),
  ...consumers,
  publishDuePosts,
  sweepListsJob,
  freeAbandonedJobs,
  forgetIdempotencyKeys,
  cleanLab,
  vacuumEmbedded,
];
