import { sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { follows } from "@/db/schema/follows";
import { posts } from "@/db/schema/posts";
import { isInAudienceSql } from "@/lib/access/audiences";
import { isPublishedSql, isShownSql } from "@/lib/access/sql";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { postSchema } from "@/lib/content/posts/view";
import { withoutMuted } from "@/lib/content/words/muted-words";
import { defineList } from "@/lib/lists/define-list";
import { readAcrossHorizon } from "@/lib/lists/inbox";
import { found } from "@/lib/platform/errors";
import { itemOf } from "@/lib/platform/ids/key";
import { isAmongIds, prepared } from "@/lib/platform/postgres/prepared";
import { MAX_INBOX_AGE_MS } from "./fan-out";
import { inboxList, visitInbox } from "./inbox";
import { keysAmong, profilePostKeys } from "./keys";
import { pullTail } from "./tail";

export const home = defineList({
  params: z.object({}),
  orders: ["newest"],
  value: postSchema,
  async open(_params, _order, viewer: Viewer) {
    const reader = found(viewer.id, "account");
    const hidden = [...(await hiddenFrom(viewer))];
    return {
      list: inboxList(reader),
      catchUp: () => visitInbox(reader),
      pull: (pin, span) => readAcrossHorizon(pin, span, (part) => pullTail(reader, hidden, part)),
      sift: async (keys) =>
        withoutMuted(
          viewer,
          keysAmong(keys, await selectShown({ reader, hidden, ids: keys.map(itemOf) })),
        ),
      keyOf: profilePostKeys(viewer),
    };
  },
  present: presentPosts,
});

/** A repost is left out if home has shown its post within the longest span of an inbox. */
const selectShown = prepared("shown_at_home", (db) => {
  const reader = sql.placeholder("reader");
  const isVisible = (post: string): SQL => isShownSql(sql.placeholder("hidden"), post);
  // "offset 0" keeps it a lookup for each post, where Postgres might read all the follows instead.
  const isAtHome = (post: string): SQL => sql`${isVisible(post)} and (
    ${sql.raw(post)}.author_id = ${reader} or exists (
      select from ${follows} where follower_id = ${reader} and followee_id = ${sql.raw(post)}.author_id offset 0))`;

  const isFirstSight = sql`
    exists (select from ${posts} as original where original.id = posts.repost_of and ${isVisible("original")}
      and ${isInAudienceSql(sql`${reader}`, "original")})
    and not exists (
      select from ${posts} as earlier
      where (earlier.id = posts.repost_of or earlier.repost_of = posts.repost_of and ${isPublishedSql("earlier")})
        and earlier.thread_id is null and earlier.parent_id is null and ${isAtHome("earlier")}
        and (earlier.published_at, earlier.id) < (posts.published_at, posts.id)
        and earlier.published_at > posts.published_at - ${MAX_INBOX_AGE_MS} * interval '1 millisecond')`;
  return db
    .select({ id: posts.id })
    .from(posts)
    .where(
      sql`${isAmongIds(posts.id)} and ${isAtHome("posts")} and (repost_of is null or ${isFirstSight})`,
    );
});
