// What posts say is read from this process, then Redis, then Postgres. Whether a post may be shown is
// always asked of Postgres, so nothing here has to be purged, and no outage can undo a takedown.
import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { posts } from "@/db/schema/posts";
import type { Id } from "@/lib/ids/id";
import { byId } from "@/lib/platform/collections";
import { isInTransaction } from "@/lib/platform/postgres";
import { isAmongIds, prepared } from "@/lib/platform/prepared";
import { tryRedis } from "@/lib/platform/redis";
import { processState } from "@/lib/platform/runtime";
import type { Content } from "./versions";

export type Shown = Pick<Content, "html" | "media">;

/** Names one version of a post. The row's transaction is in it, since a restore makes versions repeat. */
export const stampColumn = sql<string>`concat_ws(':', posts.id, posts.version, posts.xmin)`;

interface Wanted {
  id: Id;
  stamp: string;
  status: string;
}

const MAX_CHARACTERS_IN_PROCESS = 16_000_000;
const CHARACTERS_PER_ENTRY = 200;
const REDIS_SECONDS = 15 * 60;

const cache = processState("posts.content", () => ({
  kept: new LRUCache<string, Shown>({
    maxSize: MAX_CHARACTERS_IN_PROCESS,
    sizeCalculation: ({ html, media }) => html.length + CHARACTERS_PER_ENTRY * (1 + media.length),
  }),
  loading: new Map<string, Promise<Map<Id, Shown>>>(),
}));

const selectContent = prepared("post_content", (db) =>
  db
    .select({ id: posts.id, stamp: stampColumn, html: posts.html, media: posts.media })
    .from(posts)
    .where(isAmongIds(posts.id)),
);

export async function readContent(wanted: Wanted[]): Promise<Map<Id, Shown>> {
  if (wanted.length === 0) return new Map();
  // What a transaction sees may be rolled back, and it must not wait for a load that waits for it.
  if (isInTransaction()) return byId(await selectContent({ ids: wanted.map(({ id }) => id) }));

  const { kept, loading } = cache();
  const content = new Map<Id, Shown>();
  const missed: Wanted[] = [];
  for (const post of wanted) {
    const hit = kept.get(post.stamp);
    if (hit) content.set(post.id, hit);
    else missed.push(post);
  }

  startLoading(missed.filter(({ stamp }) => !loading.has(stamp)));
  await Promise.all(
    missed.map(async ({ id, stamp }) => {
      const loaded = (await loading.get(stamp))?.get(id);
      if (loaded) content.set(id, loaded);
    }),
  );
  return content;
}

/** One load for these, which anyone who misses one of them meanwhile shares. */
function startLoading(missed: Wanted[]): void {
  if (missed.length === 0) return;
  const { loading } = cache();
  const load = loadMissed(missed).finally(() =>
    missed.forEach(({ stamp }) => loading.delete(stamp)),
  );
  for (const { stamp } of missed) loading.set(stamp, load);
}

const redisKeyOf = (stamp: string): string => `dogear:post:${stamp}`;

async function loadMissed(missed: Wanted[]): Promise<Map<Id, Shown>> {
  const { kept } = cache();
  const content = new Map<Id, Shown>();
  const texts = await tryRedis((redis) => redis.mget(missed.map(({ stamp }) => redisKeyOf(stamp))));
  for (const [at, { id, stamp }] of missed.entries()) {
    const text = texts?.[at];
    if (!text) continue;
    content.set(id, JSON.parse(text) as Shown);
    kept.set(stamp, content.get(id));
  }

  const rest = byId(missed.filter(({ id }) => !content.has(id)));
  const fresh: string[][] = [];
  const loaded = rest.size > 0 ? await selectContent({ ids: [...rest.keys()] }) : [];
  for (const { id, stamp, ...shown } of loaded) {
    content.set(id, shown);
    // Only what is public is kept, and only if the row has not changed since it was judged.
    if (rest.get(id)?.stamp !== stamp || rest.get(id)?.status !== "published") continue;
    kept.set(stamp, shown);
    fresh.push(["setex", redisKeyOf(stamp), String(REDIS_SECONDS), JSON.stringify(shown)]);
  }
  if (fresh.length > 0) void tryRedis((redis) => redis.pipeline(fresh).exec());
  return content;
}
