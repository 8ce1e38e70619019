import type { Id } from "@/lib/ids/id";
import type { Transaction } from "@/lib/platform/postgres";
import type { Post } from "@/lib/posts/post";
import { addReactions, type Reaction } from "@/lib/reactions/reactions";
import type { RecordOf } from "./record";
import { checkLiked, linkedRef, type RefKey } from "./refs";

/** Gives how many were new, and how many were skipped because their post is not published. */
export async function writeLikes(
  tx: Transaction,
  records: RecordOf<"like">[],
  accountOf: (handle: string) => Id,
  byRef: Map<RefKey, Post>,
): Promise<{ added: number; skipped: number }> {
  const now = Date.now();
  const likes = records.flatMap((record): Reaction[] => {
    const post = byRef.get(linkedRef(record) ?? "");
    checkLiked(record, post !== undefined);
    if (post?.status !== "published") return [];
    const createdAt = new Date(Math.min(record.likedAt ?? now, now));
    return [{ postId: post.id, accountId: accountOf(record.account), kind: "likes", createdAt }];
  });
  return { added: (await addReactions(tx, likes)).length, skipped: records.length - likes.length };
}
