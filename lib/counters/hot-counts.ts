// The counters that are changing just now, each item's as one small hash in Redis.
import { COUNTERS } from "@/db/schema/counters";
import type { Id } from "@/lib/ids/id";
import { tryRedis } from "@/lib/platform/redis";
import { countsFrom, type Counts } from "./counts";

/**
 * Counts may lag by five seconds, of which merging takes one. A copy that missed a write, in an
 * outage or a restore, is gone within the other four, so nothing has to find it.
 */
const HOT_FOR_MS = 4000;

/** Small numbers, which Redis packs into two bytes each. */
const FIELDS = COUNTERS.map((_, index) => String(index));

export const hotCountsKey = (item: Id): string => `dogear:c:${item}`;

export async function keepHot(changed: (Counts & { item: Id })[]): Promise<void> {
  await tryRedis((redis) => {
    const commands = redis.multi();
    for (const counts of changed) {
      const key = hotCountsKey(counts.item);
      commands.hset(key, ...COUNTERS.flatMap((name, index) => [index, counts[name]]));
      commands.pexpire(key, HOT_FOR_MS);
    }
    return commands.exec();
  });
}

export async function readHot(items: Id[]): Promise<Map<Id, Counts>> {
  const replies = await tryRedis((redis) =>
    redis.pipeline(items.map((item) => ["hmget", hotCountsKey(item), ...FIELDS])).exec(),
  );
  const hot = new Map<Id, Counts>();
  for (const [at, item] of items.entries()) {
    const values = replies?.[at]?.[1] as (string | null)[] | null | undefined;
    if (values?.[0])
      hot.set(
        item,
        countsFrom((_, index) => Number(values[index])),
      );
  }
  return hot;
}
