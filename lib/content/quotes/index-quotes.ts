// Keeps `reply_quotes`. A reply quotes a post with a blockquote that starts with `[@handle](/p/ID):`.
import { sql, type SQL } from "drizzle-orm";
import { oldUrls, posts, replyQuotes } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { isMovedSql } from "@/lib/content/posts/moved-posts";
import type { Id } from "@/lib/platform/ids/id";
import { isAnyOf, rows, transaction } from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";

/** The credit is looked for in the HTML, where the same text in a code block is escaped. */
const CREDIT = String.raw`<blockquote>\n<p><a href="(?:/p/([0-9]{1,19})|(/t/[0-9/]+))"[^>]*>@[^<]*</a>:`;

/**
 * Selects the rows that the index should have, for the posts that meet the condition. A reply from another
 * Dogear site names a post by its id there, which is its ref here. One from Discourse names an earlier
 * post by its old URL.
 */
const selectQuotes = (isAmong: SQL): SQL => sql`
  select distinct posts.id as reply_id, quoted.id as quoted_id, posts.published_at
  from ${posts}, regexp_matches(posts.html, ${CREDIT}, 'g') as credit, lateral (
    select id from ${posts} as named where named.id = coalesce(
      (select id from ${posts} as moved
        where moved.ref = credit[1] and moved.source = posts.source and ${isMovedSql()}),
      (select post_id from ${oldUrls} where key = credit[2] and post_id < posts.id),
      case when credit[1]::numeric < 2::numeric ^ 63 then credit[1]::bigint end)
    offset 0
  ) as quoted
  where ${isAmong} and posts.thread_id is not null and ${isPublishedSql()}
    and strpos(posts.html, '<blockquote>') > 0 and quoted.id <> posts.id`;

/** Brings the index up to date for these posts. Gives the posts that they quote, or quoted until now. */
export function indexQuotes(ids: Id[]): Promise<Id[]> {
  return transaction(async () => {
    // Otherwise a run that read an older version of a reply could finish last.
    await lockWork("quotes");
    const isOfThese = isAnyOf(sql`reply_id`, ids, "bigint");
    const quoted = await rows<{ id: Id }>(sql`
      with wanted as (${selectQuotes(isAnyOf(sql`posts.id`, ids, "bigint"))}),
      removed as (
        delete from ${replyQuotes}
        where ${isOfThese} and (reply_id, quoted_id) not in (select reply_id, quoted_id from wanted)
        returning quoted_id
      ),
      added as (
        insert into ${replyQuotes} (reply_id, quoted_id, published_at) select * from wanted
        on conflict (reply_id, quoted_id) do update set published_at = excluded.published_at
        where reply_quotes.published_at <> excluded.published_at
      )
      select quoted_id as id from wanted union select quoted_id from removed`);
    return quoted.map(({ id }) => id);
  });
}

/** The replies about which the index is wrong. */
export async function findMisindexedReplies(): Promise<Id[]> {
  const wrong = await rows<{ id: Id }>(sql`
    select distinct reply_id as id from (${selectQuotes(sql`true`)}) as wanted
      full join ${replyQuotes} using (reply_id, quoted_id, published_at)
    where wanted.reply_id is null or reply_quotes.reply_id is null`);
  return wrong.map(({ id }) => id);
}
