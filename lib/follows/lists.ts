import { and, gt, lte, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { follows } from "@/db/schema/follows";
import type { Id } from "@/lib/ids/id";
import { makeKey } from "@/lib/ids/key";
import type { ListContent } from "@/lib/lists/check/check-content";
import { namedList, type List, type Place } from "@/lib/lists/list";
import { db, given } from "@/lib/platform/postgres";

export type Follow = typeof follows.$inferSelect;

export const followersList = (account: Id): List => namedList(`followers:${account}`);
export const followingList = (account: Id): List => namedList(`following:${account}`);

export function placesOfFollow({ followerId, followeeId, createdAt }: Follow): Place[] {
  return [
    { list: followersList(followeeId), key: makeKey(createdAt.getTime(), followerId) },
    { list: followingList(followerId), key: makeKey(createdAt.getTime(), followeeId) },
  ];
}

export const followContent: ListContent = {
  kinds: ["followers", "following"],

  async scan(after, limit) {
    const followers = await db()
      .select({ id: accounts.id })
      .from(accounts)
      .where(gt(accounts.id, after))
      .orderBy(accounts.id)
      .limit(limit);
    const last = followers.at(-1)?.id;
    if (!last) return { places: [], next: null };
    const isInBatch = and(gt(follows.followerId, after), lte(follows.followerId, last));
    const batch = await db().select().from(follows).where(isInBatch);
    return { places: batch.flatMap(placesOfFollow), next: last };
  },

  async placesOf(mentions) {
    const pairs = mentions.map(({ name, item }) => {
      const [kind, owner] = name.split(":");
      return kind === "following" ? [owner, item] : [item, owner];
    });
    const table = given(pairs, { from: ["bigint", (it) => it[0]], to: ["bigint", (it) => it[1]] });
    const isMentioned = sql`(${follows.followerId}, ${follows.followeeId}) in (select * from ${table})`;
    return (await db().select().from(follows).where(isMentioned)).flatMap(placesOfFollow);
  },
};
