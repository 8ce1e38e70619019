// The admin's chart. It reads a bounded number of index entries for each day, however large the site is.
import { sql } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { ACTIVITY_DAYS, MAX_COUNTED_IN_A_DAY } from "@/lib/platform/limits";
import { rows } from "@/lib/platform/postgres/database";
import { remembered } from "@/lib/platform/postgres/remembered";
import { DAY_MS, MINUTE_MS } from "@/lib/platform/time";

export const activityDaySchema = z
  .object({
    day: z.iso.date().describe("In UTC."),
    posts: z.int().describe("With replies and comments, and without reposts."),
    signUps: z.int(),
    activeMembers: z.int().describe("How many accounts wrote those posts."),
    isCapped: z.boolean().describe("The day had more than is counted, so these are lower bounds."),
  })
  .meta({ id: "ActivityDay" });
export type ActivityDay = z.output<typeof activityDaySchema>;

/** Gives the last days, oldest first. */
export async function countActivity(most = MAX_COUNTED_IN_A_DAY): Promise<ActivityDay[]> {
  const first = new Date((Math.floor(Date.now() / DAY_MS) - ACTIVITY_DAYS + 1) * DAY_MS);
  // Each `order by` keeps the planner on the index. With a limit alone, it may scan the table.
  return rows(sql`
    select to_char(start at time zone 'UTC', 'YYYY-MM-DD') as day, written.posts,
      joined.count as "signUps", written.authors as "activeMembers",
      greatest(written.posts, joined.count) >= ${most} as "isCapped"
    from generate_series(0, ${ACTIVITY_DAYS - 1}::int) as number,
      lateral (select ${first.toISOString()}::timestamptz + number * interval '24 hours' as start) as days,
      lateral (
        select count(*)::int as posts, count(distinct author_id)::int as authors from (
          select author_id from ${posts}
          where repost_of is null and ${isPublishedSql()}
            and published_at >= start and published_at < start + interval '24 hours'
          order by published_at limit ${most}
        ) as counted
      ) as written,
      lateral (
        select count(*)::int from (
          select from ${accounts}
          where deleted_at is null and created_at >= start and created_at < start + interval '24 hours'
          order by created_at limit ${most}
        ) as counted
      ) as joined
    order by number`);
}

const activity = remembered("activity", MINUTE_MS, countActivity);

export const getActivity = (): Promise<ActivityDay[]> => activity.read();
