import { and, eq, sql, type SQL } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/platform/ids/id";
import type { Consumer } from "@/lib/platform/jobs/events";
import { isAnyOf, transaction } from "@/lib/platform/postgres/database";
import { lockThing } from "@/lib/platform/postgres/locks";
import { addPosts, preparePost } from "./add-posts";
import { applyAction } from "./apply-action";
import { inBatches } from "./batches";
import { lockPostsWhere, type Post } from "./post";
import { postToShare } from "./post-to-answer";

export async function repost(member: Member, id: Id): Promise<void> {
  await postToShare(member, id);
  await transaction(async () => {
    if ((await lockOwnRepost(member, id)).length > 0) return;
    await holdActive(member);
    const post = preparePost({
      authorId: member.id,
      body: "",
      rendered: { html: "", tags: [] },
      publishedAt: new Date(),
    });
    await addPosts([{ ...post, repostOf: id }]);
  });
}

export async function undoRepost(member: Member, id: Id): Promise<void> {
  await transaction(async () => applyAction(await lockOwnRepost(member, id), "delete"));
}

const isOriginalUp = sql`exists (
  select from ${posts} as original where original.id = posts.repost_of and ${isPublishedSql("original")})`;

/** A repost may return if its original is published, and its author is active and has no later repost. */
export const mayRepostReturn: SQL = sql`(${isOriginalUp}
  and exists (select from accounts where accounts.id = posts.author_id and status = 'active' and deleted_at is null)
  and not exists (
    select from ${posts} as later
    where (later.repost_of, later.author_id) = (posts.repost_of, posts.author_id) and later.id > posts.id
      and (${isPublishedSql("later")} or later.removed_with is not null)))`;

/** Reposts go with their original, and come back with it. */
export const followOriginals: Consumer = {
  name: "remove_orphaned_reposts",
  events: ["post.removed", "post.restored"],
  async run({ ids }) {
    const isOfThese = isAnyOf(posts.repostOf, ids, "bigint");
    await inBatches(sql`${isOfThese} and ${isPublishedSql()} and not ${isOriginalUp}`, (batch) =>
      applyAction(batch, "delete", { removedWith: "original" }),
    );
    await inBatches(
      sql`${isOfThese} and removed_with = 'original' and ${mayRepostReturn}`,
      (batch) => applyAction(batch, "undelete"),
    );
  },
};

/** Takes a lock even if there is no repost yet, so that two presses at once make one repost. */
async function lockOwnRepost(member: Member, id: Id): Promise<Post[]> {
  await lockThing("relation", `repost:${member.id}:${id}`);
  const isOwn = and(eq(posts.repostOf, id), eq(posts.authorId, member.id));
  return lockPostsWhere(and(isOwn, isPublishedSql()));
}
