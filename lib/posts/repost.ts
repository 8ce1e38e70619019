import { and, eq, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/ids/id";
import type { Consumer } from "@/lib/platform/events";
import { isAnyOf, transaction, type Transaction } from "@/lib/platform/postgres";
import { addPosts, preparePost } from "./add-posts";
import { removePosts } from "./delete-post";
import { postToAnswer } from "./post-to-answer";
import { standingColumns, type Post } from "./post";

const REPOSTS_PER_TRANSACTION = 1000;

export async function repost(member: Member, id: Id): Promise<void> {
  await postToAnswer(member, id);
  await transaction(async (tx) => {
    if ((await lockOwnRepost(tx, member, id)).length > 0) return;
    const post = preparePost({ authorId: member.id, body: "", publishedAt: new Date() });
    await addPosts(tx, [{ ...post, repostOf: id }]);
  });
}

export async function undoRepost(member: Member, id: Id): Promise<void> {
  await transaction(async (tx) => removePosts(tx, await lockOwnRepost(tx, member, id), "deleted"));
}

export const removeOrphanedReposts: Consumer = {
  name: "remove_orphaned_reposts",
  events: ["post.removed"],
  async run({ ids }) {
    const isOrphan = and(isAnyOf(posts.repostOf, ids, "bigint"), eq(posts.status, "published"));
    async function removeSome(tx: Transaction): Promise<boolean> {
      const orphans = tx.select(standingColumns).from(posts).where(isOrphan).orderBy(posts.id);
      const batch = await orphans.limit(REPOSTS_PER_TRANSACTION).for("no key update");
      if (batch.length > 0) await removePosts(tx, batch, "deleted");
      return batch.length > 0;
    }
    while (await transaction(removeSome));
  },
};

/** Also locks its absence, so that two presses at once make one repost. */
async function lockOwnRepost(tx: Transaction, member: Member, id: Id): Promise<Post[]> {
  await tx.execute(
    sql`select pg_advisory_xact_lock(hashtextextended(${`repost:${member.id}:${id}`}, 0))`,
  );
  const isOwn = and(
    eq(posts.repostOf, id),
    eq(posts.authorId, member.id),
    eq(posts.status, "published"),
  );
  return tx.select(standingColumns).from(posts).where(isOwn).for("no key update");
}
