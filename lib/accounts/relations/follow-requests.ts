import { sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { followRequests, follows, mutesAndBlocks } from "@/db/schema/follows";
import type { Id } from "@/lib/platform/ids/id";
import { rows, tx } from "@/lib/platform/postgres/database";
import { unnestRows } from "@/lib/platform/postgres/fragments";
import type { Follow } from "./entries";

/** Those of the follows that their followee must approve first. */
export async function needingApproval(wanted: Follow[]): Promise<Follow[]> {
  if (wanted.length === 0) return [];
  const guarded = await rows<{ at: number }>(sql`
    select at::int from ${tableOf(wanted)} join ${accounts} on id = followee
    where approves_followers and not exists (select from ${follows} where (follower_id, followee_id) = (follower, followee))`);
  return guarded.flatMap(({ at }) => wanted[at] ?? []);
}

/** Gives the requests that are new, and passes over any across a block. The caller adds their entries. */
export async function insertRequests(wanted: Follow[]): Promise<Follow[]> {
  if (wanted.length === 0) return [];
  const allowed = sql`
    select follower, followee, asked_at from ${tableOf(wanted)}
    where not exists (select from ${follows} where (follower_id, followee_id) = (follower, followee))
      and not exists (select from ${mutesAndBlocks}
        where kind = 'blocks' and (account_id, target_id) in ((follower, followee), (followee, follower)))`;
  return tx().insert(followRequests).select(allowed).onConflictDoNothing().returning();
}

/** Gives the requests that there were. The caller removes their entries. */
export function deleteRequests(pairs: [follower: Id, followee: Id][]): Promise<Follow[]> {
  const table = unnestRows(pairs, {
    from: ["bigint", (it) => it[0]],
    to: ["bigint", (it) => it[1]],
  });
  return tx()
    .delete(followRequests)
    .where(sql`(follower_id, followee_id) in (select * from ${table})`)
    .returning();
}

const tableOf = (wanted: Follow[]): SQL =>
  unnestRows(wanted, {
    at: ["bigint", (_, at) => at],
    follower: ["bigint", (it) => it.followerId],
    followee: ["bigint", (it) => it.followeeId],
    asked_at: ["timestamptz", (it) => it.createdAt.toISOString()],
  });
