// Deletes rows that anyone can make again and again without adding content, and that nobody can see.
import { sql } from "drizzle-orm";
import { conversations, participants } from "@/db/schema/messages";
import { reviews } from "@/db/schema/moderation";
import { posts } from "@/db/schema/posts";
import { formerWords } from "@/db/schema/search";
import { PUBLISH_DUE_POSTS } from "@/lib/content/posts/schedule";
import { TIMED_RETENTION_MS } from "@/lib/lists/change-lists";
import { firstIdAt } from "@/lib/platform/ids/snowflake";
import type { Job } from "@/lib/platform/jobs/job";
import { LEFTOVER_DAYS } from "@/lib/platform/limits";
import { daysAgo, db } from "@/lib/platform/postgres/database";
import { DAY_MS } from "@/lib/platform/time";

export const sweepLeftovers: Job = {
  name: "sweep_leftovers",
  schedule: "53 3 * * *",
  isBacklog: true,
  async run() {
    await dropRepeatedReviews();
    await dropSilentGroups();
    await dropNeedlessJobs();
    await db()
      .delete(formerWords)
      .where(sql`created_at < now() - ${TIMED_RETENTION_MS} * interval '1 millisecond'`);
  },
};

/** Submitting and withdrawing opens a review each time. The last one of each version stays. */
async function dropRepeatedReviews(): Promise<void> {
  await db().execute(sql`
    delete from ${reviews} where outcome = 'lapsed' and created_at < ${daysAgo(LEFTOVER_DAYS)} and exists (
      select from ${reviews} as later
      where (later.post_id, later.version) = (reviews.post_id, reviews.version) and later.id > reviews.id)`);
}

/** A group that never had a message is in nobody's list. */
async function dropSilentGroups(): Promise<void> {
  const before = firstIdAt(Date.now() - LEFTOVER_DAYS * DAY_MS);
  await db().execute(sql`
    with silent as (
      select id from ${conversations} where size = 0 and pair is null and ref is null and id < ${before} for update
    ), no_members as (delete from ${participants} where conversation_id in (select id from silent))
    delete from ${conversations} where id in (select id from silent)`);
}

/** Scheduling a post queues a job for that time, which may be years away, and withdrawing it leaves the job. */
async function dropNeedlessJobs(): Promise<void> {
  await db().execute(sql`
    select from graphile_worker.complete_jobs(array(
      select id from (
        select id, run_at, row_number() over (partition by run_at order by id) as copy from graphile_worker.jobs
        where task_identifier = ${PUBLISH_DUE_POSTS.name} and attempts = 0 and run_at > now()
      ) as timers
      where copy > 1 or not exists (select from ${posts} where status = 'scheduled' and published_at = run_at)
      union all
      select id from graphile_worker.jobs
      where attempts >= max_attempts and updated_at < ${daysAgo(LEFTOVER_DAYS)}))`);
}
