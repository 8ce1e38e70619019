import { and, eq, exists, notExists, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import { isPublishedSql } from "@/lib/access/sql";
import type { Viewer } from "@/lib/accounts/viewer";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { postSchema } from "@/lib/content/posts/view";
import { changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import { defineList } from "@/lib/lists/define-list";
import { namedList, type List, type Entry } from "@/lib/lists/list";
import { chunks } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { isBehind, type Consumer } from "@/lib/platform/jobs/events";
import { db, isAnyOf, transaction, tx, unnestRows } from "@/lib/platform/postgres/database";
import { reactionContent } from "./reaction-content";
import type { Reaction } from "./reactions";

const BOOKMARKS_PER_TRANSACTION = 1000;

const bookmarksList = (account: Id): List => namedList(`bookmarks:${account}`);

export function entriesOfBookmark({ kind, accountId, postId, createdAt }: Reaction): Entry[] {
  if (kind !== "bookmarks") return [];
  return [{ list: bookmarksList(accountId), key: makeKey(createdAt.getTime(), postId) }];
}

/** The list is chosen by the viewer's id alone, so nobody can ask for another account's. */
export const ownBookmarks = defineList({
  params: z.object({}),
  orders: ["newest", "oldest"],
  value: postSchema,
  open: (_params, _order, viewer: Viewer) => ({ list: bookmarksList(found(viewer.id, "account")) }),
  present: presentPosts,
});

function bookmarkOfPost(test: typeof exists): SQL | undefined {
  const isListed = and(eq(posts.id, reactions.postId), isPublishedSql());
  return and(eq(reactions.kind, "bookmarks"), test(db().select().from(posts).where(isListed)));
}

/** A bookmark is listed while its post is published. */
export const relistBookmarks: Consumer = {
  name: "unlist_removed_bookmarks",
  events: ["post.removed", "post.restored"],
  async run({ ids }) {
    const isOnThese = and(
      isAnyOf(reactions.postId, ids, "bigint"),
      eq(reactions.kind, "bookmarks"),
    );
    const all = await db().select().from(reactions).where(isOnThese);
    for (const batch of chunks(all, BOOKMARKS_PER_TRANSACTION)) {
      await transaction(() => relist(batch));
    }
  },
};

async function relist(bookmarks: Reaction[]): Promise<void> {
  const entries = bookmarks.flatMap(entriesOfBookmark);
  await lockLists(entries.map(({ list }) => list));
  // Read the bookmarks again under the locks, so that a slower job cannot undo a later change.
  const pairs = unnestRows(bookmarks, {
    post: ["bigint", (it) => it.postId],
    account: ["bigint", (it) => it.accountId],
  });
  const isAmong = sql`(post_id, account_id) in (select * from ${pairs})`;
  const entriesIf = async (test: typeof exists): Promise<Entry[]> =>
    (
      await tx()
        .select()
        .from(reactions)
        .where(and(isAmong, bookmarkOfPost(test)))
    ).flatMap(entriesOfBookmark);
  await changeLockedLists({ remove: await entriesIf(notExists), add: await entriesIf(exists) });
}

export const bookmarkContent = reactionContent({
  kind: "bookmarks",
  owner: "accountId",
  isListed: () => bookmarkOfPost(exists),
  entriesOf: entriesOfBookmark,
  isBehind: () => isBehind(relistBookmarks),
});
