// Who has liked, bookmarked or shared what. Each is a row, so a repeat changes nothing.
import { sql, type SQL } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { reactions } from "@/db/schema/reactions";
import { isListedForAnyoneSql } from "@/lib/access/sql";
import { queueChanges } from "@/lib/content/counters/queue";
import type { Id } from "@/lib/platform/ids/id";
import { tx, unnestRows } from "@/lib/platform/postgres/database";

export type Reaction = typeof reactions.$inferSelect;
export type ReactionKind = Reaction["kind"];

const returned = {
  postId: reactions.postId,
  accountId: reactions.accountId,
  kind: reactions.kind,
  createdAt: reactions.createdAt,
  earner: sql<Id | null>`(select author_id from ${posts} where posts.id = reactions.post_id and ${isListedForAnyoneSql()})`,
};

/** Gives the reactions that are new. The caller adds any bookmarks to their lists. */
export async function addReactions(wanted: Reaction[]): Promise<Reaction[]> {
  if (wanted.length === 0) return [];
  const table = unnestRows(wanted, {
    post_id: ["bigint", (it) => it.postId],
    account_id: ["bigint", (it) => it.accountId],
    kind: ["text", (it) => it.kind],
    created_at: ["timestamptz", (it) => it.createdAt.toISOString()],
  });
  const insert = tx()
    .insert(reactions)
    .select(sql`select * from ${table}`);
  const added = await insert.onConflictDoNothing().returning(returned);
  await count(added, 1);
  return added;
}

/** Gives the reactions that were removed. The caller takes any bookmarks out of their lists. */
export async function removeReactions(which: SQL): Promise<Reaction[]> {
  const removed = await tx().delete(reactions).where(which).returning(returned);
  await count(removed, -1);
  return removed;
}

function count(changed: (Reaction & { earner: Id | null })[], delta: number): Promise<void> {
  const changes = changed.map(({ postId, accountId, kind, createdAt, earner: author }) => {
    const earner = kind === "likes" && author && author !== accountId ? author : undefined;
    return { item: postId, counter: kind, delta, actor: accountId, earner, dated: createdAt };
  });
  return queueChanges(changes);
}
