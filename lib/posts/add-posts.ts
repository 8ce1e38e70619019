import { sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import type { Id } from "@/lib/ids/id";
import { newId } from "@/lib/ids/new-id";
import { changeLists } from "@/lib/lists/change-lists";
import type { Place } from "@/lib/lists/list";
import { emit } from "@/lib/platform/events";
import { MAX_POST_CHARACTERS } from "@/lib/platform/limits";
import { given, type Transaction } from "@/lib/platform/postgres";
import { filledTextUpTo } from "@/lib/platform/validation";
import { countComments } from "./count-comments";
import { placesOf } from "./lists";
import { renderMarkdown } from "./markdown";
import type { Post } from "./post";
import { schedulePublishing } from "./publish-due-posts";

export const bodySchema = filledTextUpTo(MAX_POST_CHARACTERS).describe("Markdown");

export interface NewPost extends Post {
  body: string;
  html: string;
  source?: string;
  ref?: string;
}

interface Draft {
  authorId: Id;
  body: string;
  /** A time in the future schedules the post. */
  publishedAt: Date;
  /** The thread that it is a reply in, or "new" if it opens one. */
  thread?: { id: Id } | "new";
  parent?: Pick<Post, "id" | "ancestors">;
}

/** Makes a post's row without storing it, so that the rendering holds no lock. */
export function preparePost({ authorId, body, publishedAt, thread, parent }: Draft): NewPost {
  const id = newId();
  const isDue = publishedAt.getTime() <= Date.now();
  return {
    id,
    authorId,
    threadId: thread === "new" ? id : (thread?.id ?? null),
    ancestors: parent ? [...parent.ancestors, parent.id] : [],
    status: isDue ? "published" : "scheduled",
    wasPublic: isDue,
    publishedAt,
    body,
    html: renderMarkdown(body),
  };
}

/**
 * Stores new posts and puts them in their lists. It is a transaction's one change to lists, so it
 * also takes the places of whatever else that transaction made.
 */
export async function addPosts(
  tx: Transaction,
  newPosts: NewPost[],
  otherPlaces: Place[] = [],
): Promise<void> {
  await insertPosts(tx, newPosts);
  await countComments(tx, newPosts, 1);
  await changeLists(tx, { add: [...newPosts.flatMap(placesOf), ...otherPlaces] });

  const published = newPosts.filter((post) => post.status === "published").map((post) => post.id);
  await emit(tx, "post.published", published);
  await schedulePublishing(tx, newPosts);
}

async function insertPosts(tx: Transaction, newPosts: NewPost[]): Promise<void> {
  const table = given(newPosts, {
    id: ["bigint", (post) => post.id],
    author_id: ["bigint", (post) => post.authorId],
    thread_id: ["bigint", (post) => post.threadId],
    parent_id: ["bigint", (post) => post.ancestors.at(-1) ?? null],
    ancestors: ["text", (post) => `{${post.ancestors.join()}}`],
    status: ["text", (post) => post.status],
    was_public: ["boolean", (post) => post.wasPublic],
    published_at: ["timestamptz", (post) => post.publishedAt.toISOString()],
    body: ["text", (post) => post.body],
    html: ["text", (post) => post.html],
    source: ["text", (post) => post.source ?? null],
    ref: ["text", (post) => post.ref ?? null],
  });
  await tx.execute(sql`
    insert into ${posts} (id, author_id, thread_id, parent_id, ancestors, status, was_public,
      published_at, body, html, source, ref)
    select id, author_id, thread_id, parent_id, ancestors::bigint[], status, was_public,
      published_at, body, html, source, ref
    from ${table}`);
}
