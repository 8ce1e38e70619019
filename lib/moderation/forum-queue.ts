// The queue of a forum's own moderator: a list of their own, which is copied from the site's queue when they ask for it.
import { sql, type SQL } from "drizzle-orm";
import { reviews } from "@/db/schema/moderation";
import { posts } from "@/db/schema/posts";
import { isForumModeratorSql } from "@/lib/access/audiences";
import type { Member } from "@/lib/accounts/viewer";
import { changeLists } from "@/lib/lists/change-lists";
import { changesToMatch } from "@/lib/lists/changes-to-match";
import { namedList } from "@/lib/lists/list";
import type { OpenList } from "@/lib/lists/locate";
import { keyOfRow } from "@/lib/lists/sql";
import { READ_PATIENCE_MS } from "@/lib/platform/limits";
import { rows } from "@/lib/platform/postgres/database";
import { lockThing, unlessLocked } from "@/lib/platform/postgres/locks";

export const forumQueueContent = { kinds: ["forum-reviews"] };

const selectReviews = ({ id }: Member): SQL => sql`
  select ${keyOfRow(sql`reviews.created_at`, sql`reviews.id`)} as key
  from ${reviews} join ${posts} on posts.id = post_id
  where outcome is null and ${isForumModeratorSql(sql`${id}::bigint`)}`;

export function openForumQueue(moderator: Member): OpenList {
  const list = namedList(`forum-reviews:${moderator.id}`);
  return {
    list,
    catchUp: () =>
      unlessLocked(READ_PATIENCE_MS, async () => {
        await lockThing("relation", list.name);
        await changeLists(await changesToMatch(list, selectReviews(moderator)));
      }),
  };
}

export async function countForumQueue(moderator: Member): Promise<number> {
  const [row] = await rows<{ count: number }>(
    sql`select count(*)::int from (${selectReviews(moderator)}) as open`,
  );
  return row?.count ?? 0;
}
