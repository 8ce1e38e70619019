// Home below the inbox's horizon, pulled as it is read.
import { eq, sql, type SQL } from "drizzle-orm";
import { timeline } from "@/db/schema/feeds";
import { follows } from "@/db/schema/follows";
import { mergeKeys } from "@/lib/lists/peek";
import { byKey, isInSpan, queryKeys, type Span } from "@/lib/lists/sql";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey, prefixOf, type Key } from "@/lib/platform/ids/key";
import { array } from "@/lib/platform/postgres/database";
import { prepared } from "@/lib/platform/postgres/prepared";
import { processState } from "@/lib/platform/process/runtime";
import { DAY_MS } from "@/lib/platform/time";
import { listsToFollow } from "./profile-lists";

/** These are state and not constants, so that tests can reach both ways of pulling with few posts. */
export const tailTuning = processState("feeds.tuning", () => ({
  /** How many of the site's posts a scan goes through before it gives up. */
  run: 5000,
  /** Up to this many follows, merging their lists costs less than a scan that may find nothing. */
  fewFollows: 50,
}));

/** How far in time a scan reaches. Postgres then plans for two partitions, however many there are. */
const REACH_MS = 7 * DAY_MS;

const selectFollowed = prepared("followed", (db) =>
  db
    .select({ id: follows.followeeId })
    .from(follows)
    .where(eq(follows.followerId, sql.placeholder("reader")))
    .limit(sql.placeholder("limit")),
);

export async function pullTail(reader: Id, hidden: Id[], span: Span): Promise<Key[]> {
  const { fewFollows } = tailTuning();
  let followed = await selectFollowed({ reader, limit: fewFollows + 1 });
  if (followed.length > fewFollows) {
    const scanned = await queryKeys(scanTimeline(reader, hidden, span));
    if (scanned.length === span.limit) return scanned;
    followed = await selectFollowed({ reader, limit: null });
  }

  const isHidden = new Set(hidden);
  const authors = [reader, ...followed.map(({ id }) => id).filter((id) => !isHidden.has(id))];
  return mergeKeys(authors.flatMap(listsToFollow), span);
}

function withinReach({ direction, above, below }: Span): Pick<Span, "above" | "below"> {
  const keyAt = (time: number): Key => makeKey(Math.max(time, 0), "0");
  if (direction === "asc")
    return { above, below: [below, keyAt(prefixOf(above) + REACH_MS)].sort()[0] ?? below };
  const start = Math.min(prefixOf(below), Date.now());
  return { above: [above, keyAt(start - REACH_MS)].sort()[1] ?? above, below };
}

/** Starts in the partition where the span does, and stops as soon as it has enough. */
export function scanTimeline(reader: Id, hidden: Id[], span: Span): SQL {
  const order = byKey(span.direction);
  // "offset 0" keeps it a lookup for each row, so that its cost does not grow with the follows.
  return sql`
    select encode(key, 'hex') as hex from (
      select key, author from ${timeline} where ${isInSpan(withinReach(span))} ${order} limit ${tailTuning().run}
    ) as run
    where (author = ${reader} or exists (
        select from ${follows} where follower_id = ${reader} and followee_id = author offset 0))
      and author <> all(${array(hidden, "bigint")})
    ${order} limit ${span.limit}`;
}
