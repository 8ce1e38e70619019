import { DAY_MS } from "@/lib/platform/time";
import type { ItemRecord } from "@/lib/transfer/records/record";
import { dateOf, type Fields, type Generating } from "./fields";
import type { Random } from "./random";

/** Accounts that do nothing but like. Their handles are unlikely to be anybody's. */
export const READERS = Array.from({ length: 60 }, (_, index) => `generated_reader_${index + 1}`);

const RECENT_MS = 10 * DAY_MS;
/** Fewer than the scripted posts have, so that those are the ones that trend. */
const MOST_BY_CHANCE = 20;

/** Without a `count`, most liked posts have a few likes, and a few have many. Old replies seldom have any. */
export function likesOf(
  item: ItemRecord,
  count: number | undefined,
  { random, now }: Generating,
): Fields[] {
  const { ref: post, publishedAt = now } = item;
  const length = count ?? anyCount(item, now - publishedAt, random);
  if (length === 0) return [];
  const first = random.below(READERS.length);
  return Array.from({ length }, (_, index) => ({
    type: "like",
    post,
    // The step shares no factor with 60, so no reader comes twice.
    account: READERS[(first + 7 * index) % READERS.length] ?? "",
    likedAt: dateOf(publishedAt + random.below(Math.min(now - publishedAt, 2 * DAY_MS))),
  }));
}

function anyCount(item: ItemRecord, age: number, random: Random): number {
  if (item.type === "post" && item.repost) return 0;
  const isReply = item.type === "post" && item.thread !== undefined;
  if (!random.chance(age < RECENT_MS ? 0.4 : isReply ? 0.015 : 0.08)) return 0;
  return Math.floor(MOST_BY_CHANCE / (1 + random.below(MOST_BY_CHANCE)));
}
