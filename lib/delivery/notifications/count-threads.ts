import { sql, type SQL } from "drizzle-orm";
import { unreadIndex } from "@/db/schema/dog-ears";
import { forums, threads } from "@/db/schema/forums";
import { unreadableForumsSql } from "@/lib/access/audiences";
import { isHiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Member } from "@/lib/accounts/viewer";
import { findMutedThreads } from "@/lib/content/words/muted-words";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_COUNTED_THREADS } from "@/lib/platform/limits";
import { rows } from "@/lib/platform/postgres/database";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";

/** Selects the threads in which a member has unread posts, other than those whose starter or forum is hidden from them. */
export function selectUnreadThreads(reader: SQL, role: SQL): SQL {
  return sql`
    select thread.* from ${unreadIndex},
      lateral (select * from ${threads} where id = thread_id offset 0) as thread
    where account_id = ${reader} and not ${isHiddenFrom(reader, role, sql`thread.author_id`)}
      and thread.forum_id <> all(${unreadableForumsSql(reader)})
    order by thread_id desc`;
}

/** Those of the counted threads whose title has a word that the member has muted. */
export async function mutedUnreadThreads(member: Member): Promise<Id[]> {
  if (!member.mutesWords) return [];
  const unread = await rows<{ id: Id; title: string; author: { id: Id } }>(sql`
    select id, title, json_build_object('id', author_id::text) as author
    from (${selectUnreadThreads(sql`${member.id}::bigint`, sql`${member.role}::text`)}
      limit ${MAX_COUNTED_THREADS}) as unread`);
  return [...(await findMutedThreads(member, unread))];
}

const selectCounts = preparedSql<{ slug: string; count: number }>(
  "unread_by_forum",
  sql`select (select slug from ${forums} where id = forum_id), count(*)::int
    from (
      ${selectUnreadThreads(opaqueParam("reader", "bigint"), opaqueParam("role", "text"))}
      limit ${sql.raw(String(MAX_COUNTED_THREADS))}
    ) as unread
    where unread.id <> all(${opaqueParam("muted", "bigint[]")}::bigint[])
    group by forum_id`,
);

/** Gives the number of unread threads for each forum's slug. Past the limit, the newest threads are counted. */
export async function countUnreadThreads(member: Member): Promise<Record<string, number>> {
  const counts = await selectCounts({
    reader: member.id,
    role: member.role,
    muted: await mutedUnreadThreads(member),
  });
  return Object.fromEntries(counts.map(({ slug, count }) => [slug, count]));
}
