// Reads which replies quote a post. The index only names candidates: each is judged as it is now.
import { sql } from "drizzle-orm";
import { posts, replyQuotes } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import type { Account } from "@/lib/accounts/account";
import { isHiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import {
  showAccount,
  storedAccountColumn,
  type StoredAccount,
} from "@/lib/accounts/stored-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_QUOTING_REPLIES_SHOWN } from "@/lib/platform/limits";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";

/** True or null, for a row of `posts`. With `exists`, Postgres may read the whole table to hash it. */
export const isQuotedColumn = sql`case when posts.thread_id is not null
  then (select true from ${replyQuotes} where quoted_id = posts.id limit 1) end`;

const isHidden = isHiddenFrom(
  opaqueParam("viewer", "bigint"),
  opaqueParam("role", "text"),
  sql`reply.author_id`,
);

const selectQuoting = preparedSql<{ quotedId: Id; id: Id; author: StoredAccount }>(
  "quoting_replies",
  sql`select wanted.id as "quotedId", oldest.id, ${storedAccountColumn(sql`oldest.author_id`)} as author
    from unnest(${opaqueParam("ids", "bigint[]")}) as wanted (id),
      lateral (select thread_id from ${posts} where id = wanted.id offset 0) as quoted,
      lateral (
        select reply.id, reply.author_id, published_at
        from ${replyQuotes},
          lateral (select id, author_id, thread_id, status from ${posts} where id = reply_id offset 0) as reply
        where quoted_id = wanted.id and reply.thread_id = quoted.thread_id
          and ${isPublishedSql("reply")} and not ${isHidden}
        order by published_at, reply_id limit ${sql.raw(String(MAX_QUOTING_REPLIES_SHOWN))}
      ) as oldest
    order by oldest.published_at, oldest.id`,
);

/** By quoted post: the oldest replies in its thread that quote it, and that the viewer may see. */
export async function findQuotingReplies(
  viewer: Viewer,
  quoted: Id[],
): Promise<Map<Id, { id: Id; author: Account }[]>> {
  if (quoted.length === 0) return new Map();
  const ids = [...new Set(quoted)];
  const found = await selectQuoting({ ids, viewer: viewer.id, role: viewer.role });
  return new Map(
    [...groupBy(found, ({ quotedId }) => quotedId)].map(([quotedId, replies]) => [
      quotedId,
      replies.map(({ id, author }) => ({ id, author: showAccount(author) })),
    ]),
  );
}
