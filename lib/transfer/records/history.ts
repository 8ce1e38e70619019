// What a post gathered on its former site: likes and reposts that name nobody, views, and the mark of an answer.
// A new post gets them, and so does one that an earlier import brought without them.
import { sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { countChanges, counters, unnamedCounts } from "@/db/schema/counters";
import { threads } from "@/db/schema/forums";
import { reactions } from "@/db/schema/reactions";
import { queueChanges } from "@/lib/content/counters/queue";
import { markImportedAnswers } from "@/lib/content/forums/mark-answer";
import type { Post } from "@/lib/content/posts/post";
import { byId, uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { rows, tx, unnestRows } from "@/lib/platform/postgres/database";
import type { ItemRecord, SiteRecord } from "./record";
import { noteMore, type ImportResult } from "./result";

const TOTALS = ["likes", "reposts", "views"] as const;
type Totals = Record<(typeof TOTALS)[number], number>;

export interface Told {
  record: ItemRecord;
  post: Pick<Post, "id" | "threadId">;
}

/** How much each total must change. */
export interface Gain extends Told, Totals {
  becomesAnswer: boolean;
}

interface Stored extends Totals {
  id: Id;
  /** The likes by imported accounts, which a total from their site includes. */
  named: number;
  isAnswered: boolean;
}

const NOTHING: Omit<Stored, "id"> = { likes: 0, reposts: 0, views: 0, named: 0, isAnswered: false };

const isAnswer = (record: ItemRecord): boolean => record.type === "post" && record.answer === true;

function gainOf({ record, post }: Told, stored = NOTHING): Gain[] {
  const { likes = stored.likes, reposts = stored.reposts, views = 0, mirror } = record;
  const unnamed = Math.min(likes, Math.max((mirror?.likes ?? Infinity) - stored.named, 0));
  const gain = {
    record,
    post,
    likes: unnamed - stored.likes,
    reposts: reposts - stored.reposts,
    // Views here and there cannot be told apart, so the larger count stands.
    views: Math.max(views - stored.views, 0),
    becomesAnswer: isAnswer(record) && !stored.isAnswered,
  };
  return gain.becomesAnswer || TOTALS.some((name) => gain[name] !== 0) ? [gain] : [];
}

export const gainsOfNew = (all: Told[]): Gain[] => all.flatMap((told) => gainOf(told));

/** Compares posts that are here with what their records say now. */
export async function findGains(all: Told[]): Promise<Gain[]> {
  const telling = uniqueBy(
    all.filter(({ record }) => isAnswer(record) || TOTALS.some((it) => record[it] !== undefined)),
    ({ post }) => post.id,
  );
  if (telling.length === 0) return [];
  const table = unnestRows(telling, {
    id: ["bigint", (it) => it.post.id],
    thread_id: ["bigint", (it) => it.post.threadId],
  });
  const stored = byId(
    await rows<Stored>(sql`
      select id, coalesce(unnamed.likes, 0) as likes, coalesce(unnamed.reposts, 0) as reposts,
        coalesce((select views from ${counters} where item = given.id), 0) + coalesce((
          select sum(delta)::int from ${countChanges} where item = given.id and counter = 'views'), 0) as views,
        (select count(*)::int from ${reactions} join ${accounts} on accounts.id = account_id
          where post_id = given.id and kind = 'likes' and origin is not null) as named,
        (select answer_id is null from ${threads} where id = given.thread_id) is not true as "isAnswered"
      from ${table} left join lateral (
        select likes, reposts from ${unnamedCounts} where item = given.id offset 0) as unnamed on true`),
  );
  return telling.flatMap((told) => gainOf(told, stored.get(told.post.id)));
}

/** Counts the likes that were gained, and gives how many of the records changed a post that was here. */
export function noteGains(result: ImportResult, gains: Gain[], records: SiteRecord[]): number {
  const updated = new Set([
    ...gains.map(({ record }) => record),
    ...records.filter((it) => it.isUpdated),
  ]);
  noteMore(result, "likes", likesIn(gains));
  noteMore(result, "updated", updated.size);
  return updated.size;
}

export const likesIn = (gains: Pick<Gain, "likes">[]): number =>
  gains.reduce((sum, { likes }) => sum + Math.max(likes, 0), 0);

export async function addGains(gains: Gain[]): Promise<void> {
  const counted = gains.filter(({ likes, reposts }) => likes !== 0 || reposts !== 0);
  const table = unnestRows(counted, {
    item: ["bigint", (it) => it.post.id],
    likes: ["bigint", (it) => it.likes],
    reposts: ["bigint", (it) => it.reposts],
  });
  if (counted.length > 0)
    await tx().execute(sql`
      insert into ${unnamedCounts} (item, likes, reposts) select * from ${table} on conflict (item) do update
      set likes = unnamed_counts.likes + excluded.likes, reposts = unnamed_counts.reposts + excluded.reposts`);
  await queueChanges(
    gains.flatMap((gain) =>
      TOTALS.flatMap((counter) =>
        gain[counter] ? { item: gain.post.id, counter, delta: gain[counter] } : [],
      ),
    ),
  );
  await markImportedAnswers(
    gains.flatMap(({ post, becomesAnswer }) => (becomesAnswer ? post : [])),
  );
}
