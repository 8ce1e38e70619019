import { sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { countChanges } from "@/db/schema/counters";
import { standings } from "@/db/schema/standings";
import { isListedForAnyoneSql } from "@/lib/access/sql";
import { lockCounters } from "@/lib/content/counters/queue";
import type { Fault } from "@/lib/lists/check/fault";
import type { Id } from "@/lib/platform/ids/id";
import { rows, transaction } from "@/lib/platform/postgres/database";
import { boardsAt, type Board } from "./boards";
import { addPoints, isNotPurged, selectPoints } from "./points";

export async function* findWrongPoints(): AsyncGenerator<Fault> {
  for (const board of boardsAt(new Date())) {
    for (const { account, delta } of await findShortfalls(board)) {
      const way = delta > 0 ? "low" : "high";
      yield {
        description: `Account ${account}'s points on the board ${board.name} are ${Math.abs(delta)} too ${way}.`,
        repair: () => correct(board, account),
      };
    }
  }
}

/** Gives an account the points that it has earned, once its purge has been undone. */
export async function rejoinBoards(account: Id): Promise<void> {
  for (const board of boardsAt(new Date())) await correct(board, account);
}

function correct(board: Board, account: Id): Promise<void> {
  return transaction(async () => {
    await lockCounters();
    const shortfalls = await findShortfalls(board, account);
    await addPoints(
      shortfalls.map((it) => ({ ...it, board: board.name, at: new Date(it.latest ?? 0) })),
    );
  });
}

interface Shortfall {
  account: Id;
  delta: number;
  /** When it last earned a point. */
  latest: string | null;
}

/** Points earned, less those stored or queued. It is one statement, so all are read at one moment. */
function findShortfalls({ name, start, end }: Board, only?: Id): Promise<Shortfall[]> {
  const inPeriod = sql`<@ tstzrange(${start}, ${end ?? null})`;
  return rows(sql`
    select account, sum(amount)::int as delta, max(dated) filter (where not is_queued) as latest from (
      select account, 1 as amount, dated, false as is_queued from (${selectPoints(isListedForAnyoneSql())}) as points
      where dated ${inPeriod}
      union all
      select earner, -delta, dated, true from ${countChanges} where dated ${inPeriod}
      union all
      select account_id, -points, null, false from ${standings} where board = ${name}
    ) as parts join ${accounts} on accounts.id = account and deleted_at is null
    where ${only ? sql`account = ${only}` : sql`true`} and ${isNotPurged(sql`account`, sql`dated`)}
    group by account having sum(amount) <> 0 order by account`);
}
