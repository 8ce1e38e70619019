import { eq, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { threads } from "@/db/schema/forums";
import { watches } from "@/db/schema/notifications";
import type { Member } from "@/lib/accounts/viewer";
import { getThread } from "@/lib/content/forums/present-threads";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf, rows, tx } from "@/lib/platform/postgres/database";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";

type Watch = { threadId: Id; accountId: Id };

export async function setWatching(member: Member, id: Id, isWatching: boolean): Promise<void> {
  await getThread(member, id);
  await db()
    .insert(watches)
    .values({ threadId: id, accountId: member.id, isWatching })
    .onConflictDoUpdate({ target: [watches.threadId, watches.accountId], set: { isWatching } });
}

const selectWatches = (ids: Id[]): SQL => sql`
  select thread_id as "threadId", account_id as "accountId" from ${watches}
  where ${isAnyOf(watches.threadId, ids, "bigint")} and is_watching
  union all
  select id, author_id from ${threads} where ${isAnyOf(threads.id, ids, "bigint")}
    and not exists (select from ${watches} where thread_id = id and account_id = author_id)`;

/** For a merge. Whoever has chosen not to watch the thread that stays keeps that choice. */
export async function carryWatchers(from: Id, to: Id): Promise<void> {
  await tx().execute(sql`
    insert into ${watches} (thread_id, account_id, is_watching)
    select ${to}::bigint, "accountId", true from (${selectWatches([from])}) as watch
    where exists (select from ${accounts} where id = "accountId" and deleted_at is null)
    on conflict do nothing`);
  await tx().delete(watches).where(eq(watches.threadId, from));
}

/** Whether the account watches the row that the query names `thread`. */
export const isWatchingSql = (account: SQL): SQL => sql`coalesce(
  (select is_watching from ${watches} where thread_id = thread.id and account_id = ${account}),
  thread.author_id = ${account})`;

const WATCHES_PER_QUERY = 1000;

/** Yields the threads' watchers in batches, ordered by thread and then by account. */
export async function* watchesOf(threadIds: Id[]): AsyncGenerator<Watch[]> {
  let after: Watch | undefined =
    threadIds.length > 0 ? { threadId: "0", accountId: "0" } : undefined;
  while (after) {
    const batch: Watch[] = await rows<Watch>(sql`
      select * from (${selectWatches(threadIds)}) as watch
      where ("threadId", "accountId") > (${after.threadId}::bigint, ${after.accountId}::bigint)
      order by 1, 2 limit ${WATCHES_PER_QUERY}`);
    yield batch;
    after = batch[WATCHES_PER_QUERY - 1];
  }
}

const selectOwnWatch = preparedSql(
  "own_watch",
  sql`select from ${threads} as thread
    where id = ${sql.placeholder("id")} and ${isWatchingSql(opaqueParam("account", "bigint"))}`,
);

export async function isWatching(member: Member, id: Id): Promise<boolean> {
  const own = await selectOwnWatch({ id, account: member.id });
  return own.length > 0;
}
