import { and, eq, isNull, or, sql, type SQL } from "drizzle-orm";
import { alias, type PgColumn } from "drizzle-orm/pg-core";
import { accounts } from "@/db/schema/accounts";
import { forumWatches } from "@/db/schema/dog-ears";
import { followRequests, follows, mutesAndBlocks } from "@/db/schema/follows";
import { forums } from "@/db/schema/forums";
import { unreadableForumsSql } from "@/lib/access/audiences";
import { db } from "@/lib/platform/postgres/database";
import { after, scan, type Exported, type Scope } from "./scan";

const RECORD_OF_SHUN = [
  ["blocks", "block"],
  ["mutes", "mute"],
] as const;

export async function* exportShuns({ account }: Scope): Exported {
  const { accountId, targetId } = mutesAndBlocks;
  for (const [kind, type] of RECORD_OF_SHUN) {
    const isWanted = and(
      eq(mutesAndBlocks.kind, kind),
      account ? eq(accountId, account) : undefined,
    );
    for await (const { from, to, createdAt } of pairsIn(
      mutesAndBlocks,
      [accountId, targetId],
      isWanted,
    ))
      yield { type, account: from, target: to, createdAt: createdAt.toISOString() };
  }
}

export async function* exportFollows({ account }: Scope): Exported {
  for (const table of [follows, followRequests]) {
    const { followerId, followeeId } = table;
    const isWanted = account ? or(eq(followerId, account), eq(followeeId, account)) : undefined;
    const pending = table === followRequests || undefined;
    for await (const { from, to, createdAt } of pairsIn(table, [followerId, followeeId], isWanted))
      yield {
        type: "follow",
        follower: from,
        followee: to,
        pending,
        createdAt: createdAt.toISOString(),
      };
  }
}

export async function* exportWatches({ account }: Scope): Exported {
  const { accountId, forumId } = forumWatches;
  const all = scan((last?: { accountId: string; forumId: string; handle: string; slug: string }) =>
    db()
      .select({ accountId, forumId, handle: accounts.handle, slug: forums.slug })
      .from(forumWatches)
      .innerJoin(accounts, and(eq(accounts.id, accountId), isNull(accounts.deletedAt)))
      .innerJoin(forums, and(eq(forums.id, forumId), isNull(forums.deletedAt)))
      .where(
        and(
          account ? eq(accountId, account) : undefined,
          account
            ? sql`${forumId} <> all(${unreadableForumsSql(sql`${account}::bigint`)})`
            : undefined,
          after([accountId, forumId], last && [last.accountId, last.forumId]),
        ),
      )
      .orderBy(accountId, forumId),
  );
  for await (const { handle, slug } of all) yield { type: "watch", account: handle, forum: slug };
}

const [one, other] = [alias(accounts, "one"), alias(accounts, "other")];

/** The pairs of handles in a table of relations, leaving out pairs with a deleted account. */
function pairsIn(
  table: typeof follows | typeof followRequests | typeof mutesAndBlocks,
  ids: [from: PgColumn, to: PgColumn],
  isWanted: SQL | undefined,
): AsyncGenerator<{ from: string; to: string; createdAt: Date }> {
  const { createdAt } = table;
  return scan(
    (last?: { fromId: string; toId: string; from: string; to: string; createdAt: Date }) =>
      db()
        .select({ fromId: one.id, toId: other.id, from: one.handle, to: other.handle, createdAt })
        .from(table)
        .innerJoin(one, and(eq(one.id, ids[0]), isNull(one.deletedAt)))
        .innerJoin(other, and(eq(other.id, ids[1]), isNull(other.deletedAt)))
        .where(and(isWanted, after(ids, last && [last.fromId, last.toId])))
        .orderBy(...ids),
  );
}
