// Writes standings. Changing one needs `lockCounters`, so that serials commit in order.
import { eq, notInArray, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { posts } from "@/db/schema/posts";
import { purges } from "@/db/schema/purges";
import { reactions } from "@/db/schema/reactions";
import { standings } from "@/db/schema/standings";
import { isPublishedSql } from "@/lib/access/sql";
import type { QueuedChange } from "@/lib/content/counters/merge";
import type { Id } from "@/lib/platform/ids/id";
import type { Job } from "@/lib/platform/jobs/job";
import { db, rows, tx, unnestRows } from "@/lib/platform/postgres/database";
import { isAnyOf } from "@/lib/platform/postgres/fragments";
import { boardsAt } from "./boards";
import { FIRST_SECOND } from "./score";

export interface Award {
  board: string;
  account: Id;
  delta: number;
  at: Date;
  /** When the point was earned. One from before the account was purged does not count. */
  dated?: Date;
}

/** A point is taken back from the boards that it was given on, as far as those are still running. */
export const awardPoints = (
  changes: Pick<QueuedChange, "earner" | "delta" | "dated" | "queuedAt">[],
): Promise<void> => {
  const now = new Date();
  const awards = changes.flatMap(({ earner: account, delta, dated, queuedAt }) => {
    if (!account) return [];
    const running = boardsAt(dated).filter(({ end }) => !end || end > now);
    return running.map(({ name }) => ({
      board: name,
      account,
      delta,
      dated,
      at: delta > 0 ? dated : queuedAt,
    }));
  });
  return addPoints(awards);
};

/** Selects the `account` and the date of each point: the likes of these posts, and those of them that are comments. */
export const selectPoints = (isOfPosts: SQL): SQL => sql`
  select author_id as account, created_at as dated from ${reactions} join ${posts} on posts.id = post_id
  where kind = 'likes' and account_id <> author_id and ${isOfPosts}
  union all
  select parent.author_id, posts.published_at from ${posts} join ${posts} as parent on parent.id = posts.parent_id
  where ${isPublishedSql()} and posts.author_id <> parent.author_id and ${isOfPosts}`;

/** Gives or takes the points of posts that have come into public view, or gone out of it. */
export async function shiftPoints(ids: Id[], delta: 1 | -1): Promise<void> {
  if (ids.length === 0) return;
  const points = await rows<{ account: Id; dated: string }>(
    selectPoints(isAnyOf(sql`posts.id`, ids, "bigint")),
  );
  const queuedAt = new Date();
  await awardPoints(
    points.map(({ account, dated }) => ({
      earner: account,
      delta,
      dated: new Date(dated),
      queuedAt,
    })),
  );
}

export const isNotPurged = (account: SQL, dated: SQL): SQL =>
  sql`not exists (select from ${purges} where purges.account_id = ${account} and purged_at >= ${dated})`;

export async function addPoints(awards: Award[]): Promise<void> {
  if (awards.length === 0) return;
  const table = unnestRows(awards, {
    board: ["text", (it) => it.board],
    account_id: ["bigint", (it) => it.account],
    delta: ["bigint", (it) => it.delta],
    at: ["timestamptz", (it) => it.at.toISOString()],
    dated: ["timestamptz", (it) => it.dated?.toISOString() ?? null],
  });
  await tx().execute(sql`
    with merged as (
      select account_id, board, sum(delta) as delta, max(at) as at
      from ${table} join ${accounts} on accounts.id = account_id and deleted_at is null
      where ${isNotPurged(sql`given.account_id`, sql`dated`)}
      group by account_id, board having sum(delta) <> 0
    ), last_seats as materialized (
      select board, coalesce((select max(seat) from ${standings} where board = boards.board), -1) as seat
      from (select distinct board from merged) as boards
    )
    insert into ${standings} (account_id, board, points, reached_at, seat)
    select account_id, board, delta, date_trunc('second', greatest(at, ${FIRST_SECOND})),
      coalesce(
        old.seat,
        last_seats.seat + count(*) filter (where old.seat is null) over (partition by board order by account_id)
      )
    from merged join last_seats using (board) left join ${standings} as old using (account_id, board)
    on conflict (account_id, board) do update set
      points = standings.points + excluded.points,
      reached_at = greatest(standings.reached_at, excluded.reached_at),
      serial = excluded.serial`);
}

/** The rows stay, with no points, so that the copy in Redis hears of it. */
export async function leaveBoards(account: Id): Promise<void> {
  const emptied = { points: 0, serial: sql`default` };
  await tx().update(standings).set(emptied).where(eq(standings.accountId, account));
}

export const dropPastBoards: Job = {
  name: "drop_past_boards",
  schedule: "7 1 * * *",
  async run() {
    const running = boardsAt(new Date()).map(({ name }) => name);
    await db().delete(standings).where(notInArray(standings.board, running));
  },
};
