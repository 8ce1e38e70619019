import { sql } from "drizzle-orm";
import { sentNotifications } from "@/db/schema/notifications";
import { posts } from "@/db/schema/posts";
import { isPublished } from "@/lib/access/status";
import type { Post } from "@/lib/content/posts/post";
import { entriesOfBookmark } from "@/lib/content/reactions/bookmarks";
import { addReactions, type Reaction } from "@/lib/content/reactions/reactions";
import { MAX_LIKE_AGE_MS } from "@/lib/delivery/notifications/of-actions";
import { changeLists } from "@/lib/lists/change-lists";
import { tx, unnestRows } from "@/lib/platform/postgres/database";
import type { RecordOf } from "./record";
import { checkReactedTo, linkedRef, type RefKey } from "./refs";
import { noteMore, noteSkipped, type ImportResult } from "./result";
import { named, type IdOf } from "./write-accounts";

/** Returns the reactions that were not stored already. */
export async function writeReactions(
  records: RecordOf<"like" | "bookmark" | "share">[],
  { idOf, byRef, result }: { idOf: IdOf; byRef: Map<RefKey, Post>; result: ImportResult },
): Promise<Reaction[]> {
  const now = Date.now();
  const wanted = records.flatMap((record): Reaction[] => {
    const post = byRef.get(linkedRef(record) ?? "");
    checkReactedTo(record, post !== undefined);
    if (!post || !isPublished(post)) return [];
    const time = record.type === "like" ? record.likedAt : record.createdAt;
    const createdAt = new Date(Math.min(time ?? now, now));
    return [
      {
        postId: post.id,
        accountId: idOf(named(record, "account")),
        kind: `${record.type}s`,
        createdAt,
      },
    ];
  });
  noteSkipped(result, "unpublished", records.length - wanted.length);

  const added = await addReactions(wanted);
  const bookmarked = added.flatMap(entriesOfBookmark);
  // Nobody holds one of these lists while waiting for a post's, so a second change cannot deadlock.
  if (bookmarked.length > 0) await changeLists({ add: bookmarked });
  noteMore(result, "likes", added.filter(({ kind }) => kind === "likes").length);
  return added;
}

/** Marks recent imported likes as already notified, so that they cause no notifications. */
export async function silence(reactions: Reaction[]): Promise<void> {
  const young = reactions.filter(
    (it) => it.kind === "likes" && Date.now() - it.createdAt.getTime() < 2 * MAX_LIKE_AGE_MS,
  );
  if (young.length === 0) return;
  const table = unnestRows(young, {
    post: ["bigint", (it) => it.postId],
    liker: ["bigint", (it) => it.accountId],
  });
  await tx().execute(sql`
    insert into ${sentNotifications} (account_id, kind, subject, cause)
    select author_id, 'like', post, liker from ${table} join ${posts} on posts.id = post on conflict do nothing`);
}
