import { isListedForAnyone } from "@/lib/access/status";
import { queueChanges, type CountChange } from "@/lib/content/counters/queue";
import { byId } from "@/lib/platform/collections";
import { findPosts, type Post } from "./post";

/**
 * Counts the comments that enter or leave lists. A comment counts for the post at its root, and is a
 * point for whoever it answers. An event would not do, since a consumer may be given one twice.
 */
export async function countComments(moved: Post[], delta: 1 | -1): Promise<void> {
  const comments = moved.filter((post) => post.ancestors.length > 0);
  if (comments.length === 0) return;
  const parents = byId(await findPosts(comments.flatMap(({ ancestors }) => ancestors.slice(-1))));

  const changes = comments.map((comment): CountChange => {
    const { ancestors, authorId: actor, publishedAt: dated } = comment;
    const answered = parents.get(ancestors.at(-1) ?? "")?.authorId;
    const earner = answered === actor || !isListedForAnyone(comment) ? undefined : answered;
    return { item: ancestors[0] ?? "", counter: "comments", delta, actor, earner, dated };
  });
  await queueChanges(changes);
}
