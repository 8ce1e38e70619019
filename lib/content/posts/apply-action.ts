import { sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { array, tx, unnestRows } from "@/lib/platform/postgres/database";
import { statusAfter, type Action } from "./lifecycle";
import { idsOf, lockPostsWhere, type Post } from "./post";
import { relistPosts } from "./relist-posts";
import { schedulePublishing } from "./schedule";

export interface Circumstances {
  publishedAt?: Date;
  reason?: string | null;
  removedWith?: typeof posts.$inferSelect.removedWith;
}

/**
 * The one way to change a status. A removed post's row stays, so that replies and comments keep their
 * parent, a link finds its neighbours, and it can be restored. Gives the posts as they are now.
 */
export async function applyAction(
  locked: Post[],
  action: Action,
  { removedWith = null, ...fields }: Circumstances = {},
): Promise<Post[]> {
  if (locked.length === 0) return [];
  const answers = action === "fall_due" ? [] : await lockScheduledAnswers(locked);
  const before = [...locked, ...answers];
  const after = [
    ...locked.map((post) => moved({ ...post, ...fields }, action)),
    ...answers.map((post) => moved(post, "delete")),
  ];

  await store(after, removedWith);
  await relistPosts(before, after);
  await schedulePublishing(after);

  const goingUp = before.filter((_, at) => after[at]?.status === "published");
  await emit("post.published", idsOf(goingUp.filter((post) => !post.wasPublic)));
  await emit("post.restored", idsOf(goingUp.filter((post) => post.wasPublic)));
  await emit("post.removed", idsOf(before.filter((post) => post.status === "published")));
  await emit(
    "post.unshelved",
    idsOf(before.filter((post) => post.status !== "published" && !post.repostOf)),
  );
  return after;
}

function moved(post: Post, action: Action): Post {
  const status = statusAfter(action, post);
  return {
    ...post,
    status,
    wasPublic: post.wasPublic || status === "published",
    // Where someone was is not kept once they have deleted the post.
    latitude: status === "deleted" ? null : post.latitude,
  };
}

async function store(after: Post[], removedWith: Circumstances["removedWith"]): Promise<void> {
  const table = unnestRows(after, {
    id: ["bigint", (post) => post.id],
    status: ["text", (post) => post.status],
    was_public: ["boolean", (post) => post.wasPublic],
    published_at: ["timestamptz", (post) => post.publishedAt.toISOString()],
    reason: ["text", (post) => post.reason],
    latitude: ["bigint", (post) => post.latitude],
  });
  // Edits from before anyone saw it do not make it an edited post. An edit that waits, or was turned
  // down, is forgotten unless the post has only fallen due.
  await tx().execute(sql`
    update ${posts} set status = given.status, was_public = given.was_public,
      published_at = given.published_at, reason = given.reason, removed_with = ${removedWith},
      latitude = given.latitude, longitude = case when given.latitude is not null then longitude end,
      edited_at = case when posts.was_public = given.was_public then edited_at end,
      edit_status = case when posts.status = 'scheduled' and given.status = 'published' then edit_status end
    from ${table} where posts.id = given.id`);
}

/** Records may schedule replies and comments along with a post. They would give away what was cancelled. */
export async function lockScheduledAnswers(locked: Post[]): Promise<Post[]> {
  const ids: Id[] = idsOf(locked.filter((post) => post.status === "scheduled"));
  if (ids.length === 0) return [];
  const cancelled = array(ids, "bigint");
  return lockPostsWhere(
    sql`status = 'scheduled' and id <> all(${cancelled}) and (
      thread_id = any(${cancelled}) or ancestors && ${cancelled}
      or ancestors[1] in (select id from ${posts} where thread_id = any(${cancelled})))`,
  );
}
