// Keeps the table of the threads in which each account has unread posts. A job follows what is written, and a
// member's own request follows what they read. So a reply's request does nothing for its readers.
import { sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { dogEars, forumWatches, unreadIndex } from "@/db/schema/dog-ears";
import { threads } from "@/db/schema/forums";
import { watches } from "@/db/schema/notifications";
import { badgesList } from "@/lib/delivery/live/badges";
import { sendHints } from "@/lib/delivery/live/hints";
import { namedList, type List } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { rows, transaction } from "@/lib/platform/postgres/database";
import { holdOffWork, lockThing } from "@/lib/platform/postgres/locks";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";
import { hasUnreadSql, selectThreads } from "./unread";

export const unreadList = (reader: Id): List => namedList(`unread:${reader}`, { ranked: true });

export interface IndexRow {
  account: Id;
  thread: Id;
}

const WANTED_THREADS = sql`(${selectThreads(opaqueParam("ids", "bigint[]"))}) as thread`;
const ONE_READER = sql`select ${opaqueParam("account", "bigint")}`;
const INDEXED_READERS = sql`select account_id from ${unreadIndex} where thread_id = thread.id`;
const ALL_READERS = sql`
  select account_id from ${dogEars} where list = thread.list
  union all select account_id from ${watches} where thread_id = thread.id and is_watching
  union all select account_id from ${forumWatches} where forum_id = thread.forum_id
  union all select thread.author_id`;

/** A deleted account is still the starter of its threads. */
const IS_DUE = sql`(${hasUnreadSql(sql`reader.id`)}
  and (select deleted_at is null from ${accounts} where id = reader.id))`;

function selectRows(readers: SQL, condition: SQL): SQL {
  return sql`
    select reader.id as account, thread.id as thread
    from ${WANTED_THREADS}, lateral (${readers} offset 0) as reader (id) where ${condition}`;
}

/** A reader who is already behind is passed over, however many posts follow. */
const MISSING_ROWS = selectRows(sql`(${ALL_READERS}) except ${INDEXED_READERS}`, IS_DUE);
const selectStale = (readers: SQL): SQL => selectRows(readers, sql`not ${IS_DUE}`);

const RETURNING = sql`returning account_id as account, thread_id as thread`;
const insertion = (due: SQL): SQL =>
  sql`insert into ${unreadIndex} (account_id, thread_id) ${due} on conflict do nothing ${RETURNING}`;
const deletion = (readers: SQL): SQL => sql`
  with stale as materialized (${selectStale(readers)})
  delete from ${unreadIndex} where ctid = any(array(
    select (select ctid from ${unreadIndex} where (account_id, thread_id) = (account, thread)) from stale))
  ${RETURNING}`;

// Each of these takes the `ids` of distinct threads. To write, hold the lock "unread index".
export const addMissingRows = preparedSql<IndexRow>("unread_add", insertion(MISSING_ROWS));
export const dropStaleRows = preparedSql<IndexRow>("unread_drop", deletion(INDEXED_READERS));
export const findWrongRows = preparedSql<IndexRow>(
  "unread_wrong",
  sql`${MISSING_ROWS} union all ${selectStale(INDEXED_READERS)}`,
);

const addOwnRows = preparedSql<IndexRow>(
  "unread_add_own",
  insertion(selectRows(ONE_READER, IS_DUE)),
);
const dropOwnRows = preparedSql<IndexRow>("unread_drop_own", deletion(ONE_READER));

/**
 * Runs a change of an account's dog-ears or watches, which gives the threads that it may have affected.
 * The job waits meanwhile: it could otherwise pass over a row that is about to be deleted, and lose a post.
 */
export async function changeReading(account: Id, change: () => Promise<Id[]>): Promise<void> {
  const changed = await transaction(async () => {
    await holdOffWork("unread index");
    await lockThing("reader", `reader:${account}`);
    const ids = await change();
    if (ids.length === 0) return [];
    return [...(await addOwnRows({ account, ids })), ...(await dropOwnRows({ account, ids }))];
  });
  await hintAtReaders(changed);
}

export async function unreadThreadsIn(account: Id, forum: Id): Promise<Id[]> {
  const found = await rows<{ id: Id }>(sql`
    select thread_id as id from ${unreadIndex}
    where account_id = ${account} and (select forum_id from ${threads} where id = thread_id) = ${forum}`);
  return found.map(({ id }) => id);
}

export function hintAtReaders(changed: Pick<IndexRow, "account">[]): Promise<void> {
  const readers = [...new Set(changed.map(({ account }) => account))];
  const lists = readers.flatMap((id) => [badgesList(id), unreadList(id)]);
  return sendHints(lists.map(({ id }) => ({ list: id, changed: [] })));
}
