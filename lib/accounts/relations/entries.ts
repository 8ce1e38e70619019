import { and, gt, lte, sql, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { accounts } from "@/db/schema/accounts";
import { followRequests, follows, mutesAndBlocks } from "@/db/schema/follows";
import type { ListContent } from "@/lib/lists/check/check-content";
import { kindOf, namedList, type List, type Entry } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { db, unnestRows } from "@/lib/platform/postgres/database";
import type { MuteOrBlock } from "./mutes-and-blocks";

export type Follow = Omit<typeof follows.$inferSelect, "watermark">;

export const followersList = (account: Id): List => namedList(`followers:${account}`);
export const followingList = (account: Id): List => namedList(`following:${account}`);
export const requestsList = (account: Id): List => namedList(`follow-requests:${account}`);
export const muteOrBlockList = (kind: MuteOrBlock["kind"], account: Id): List =>
  namedList(`${kind}:${account}`);

export function entriesOfFollow({ followerId, followeeId, createdAt }: Follow): Entry[] {
  return [
    { list: followersList(followeeId), key: makeKey(createdAt.getTime(), followerId) },
    { list: followingList(followerId), key: makeKey(createdAt.getTime(), followeeId) },
  ];
}

export function entryOfRequest({ followerId, followeeId, createdAt }: Follow): Entry {
  return { list: requestsList(followeeId), key: makeKey(createdAt.getTime(), followerId) };
}

export function entryOfMuteOrBlock({ kind, accountId, targetId, createdAt }: MuteOrBlock): Entry {
  return { list: muteOrBlockList(kind, accountId), key: makeKey(createdAt.getTime(), targetId) };
}

export const followContent = pairContent(
  ["followers", "following"],
  [follows.followerId, follows.followeeId],
  async (filter) => (await db().select().from(follows).where(filter)).flatMap(entriesOfFollow),
);

export const requestContent = pairContent(
  ["follow-requests"],
  [followRequests.followeeId, followRequests.followerId],
  async (filter) => (await db().select().from(followRequests).where(filter)).map(entryOfRequest),
);

export const muteAndBlockContent = pairContent(
  ["mutes", "blocks"],
  [mutesAndBlocks.accountId, mutesAndBlocks.targetId],
  async (filter) =>
    (await db().select().from(mutesAndBlocks).where(filter)).map(entryOfMuteOrBlock),
);

/** The content of lists whose entries are rows that lead from one account to another. */
function pairContent(
  kinds: string[],
  [from, to]: [PgColumn, PgColumn],
  entriesWhere: (filter: SQL | undefined) => Promise<Entry[]>,
): ListContent {
  return {
    kinds,
    async scan(after, limit) {
      const { id } = accounts;
      const batch = await db()
        .select({ id })
        .from(accounts)
        .where(gt(id, after))
        .orderBy(id)
        .limit(limit);
      const last = batch.at(-1)?.id;
      if (!last) return { entries: [], next: null };
      return { entries: await entriesWhere(and(gt(from, after), lte(from, last))), next: last };
    },
    entriesOf(mentions) {
      const pairs = mentions.map(({ name, item }) => {
        const owner = name.split(":")[1];
        return kindOf(name) === "followers" ? [item, owner] : [owner, item];
      });
      const table = unnestRows(pairs, {
        from: ["bigint", (it) => it[0]],
        to: ["bigint", (it) => it[1]],
      });
      return entriesWhere(sql`(${from}, ${to}) in (select * from ${table})`);
    },
  };
}
