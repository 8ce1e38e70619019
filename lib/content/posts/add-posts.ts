import { sql } from "drizzle-orm";
import { posts, type StoredCard, type StoredMedia, type StoredPoll } from "@/db/schema/posts";
import { imagesOf } from "@/lib/content/cards/card";
import type { Rendered } from "@/lib/content/markdown/render";
import { attach } from "@/lib/content/media/attach";
import type { Entry } from "@/lib/lists/list";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { emit } from "@/lib/platform/jobs/events";
import { tx, unnestRows } from "@/lib/platform/postgres/database";
import { closedForumsOf } from "./closed-forums-of";
import { storeLocation, type PostLocation } from "./location";
import type { Post } from "./post";
import { relistPosts } from "./relist-posts";
import { schedulePublishing } from "./schedule";

export interface NewPost extends Post {
  body: string;
  html: string;
  media: StoredMedia[];
  longitude: number | null;
  poll?: StoredPoll;
  card?: StoredCard;
  quoteOf?: Id;
  replyTo?: Id;
  replyToUrl?: string;
  editedAt?: Date;
  staffReason?: string;
  source?: string;
  ref?: string;
}

export interface Writing {
  authorId: Id;
  body: string;
  rendered: Rendered;
  media?: StoredMedia[];
  /** A time in the future schedules the post. */
  publishedAt: Date;
  /** The thread that it is a reply in, or "new" if it opens one. */
  thread?: { id: Id } | "new";
  parent?: Pick<Post, "id" | "ancestors" | "followersOf">;
  /** For a profile post. */
  audience?: "public" | "followers" | null;
  location?: PostLocation | null;
}

/** Makes a post's row without storing it. */
export function preparePost({
  authorId,
  body,
  rendered,
  media = [],
  publishedAt,
  thread,
  parent,
  location,
  audience,
}: Writing): NewPost {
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
    version: 1,
    reason: null,
    body,
    media,
    hasMedia: media.length > 0,
    repostOf: null,
    followersOf: parent ? parent.followersOf : audience === "followers" ? authorId : null,
    closedIn: null,
    ...storeLocation(location),
    ...rendered,
  };
}

/** Stores new posts and puts them in their lists, along with whatever else the transaction made. Sets their `closedIn`. */
export async function addPosts(newPosts: NewPost[], otherEntries: Entry[] = []): Promise<void> {
  const closedIn = await closedForumsOf(newPosts);
  for (const post of newPosts) post.closedIn = closedIn(post);
  await insertPosts(newPosts);
  for (const { id, media, card } of newPosts) await attach(id, [...media, ...imagesOf(card)]);
  await relistPosts([], newPosts, otherEntries);

  const published = newPosts.filter((post) => post.status === "published").map((post) => post.id);
  await emit("post.published", published);
  await schedulePublishing(newPosts);
}

async function insertPosts(newPosts: NewPost[]): Promise<void> {
  const table = unnestRows(newPosts, {
    id: ["bigint", (post) => post.id],
    author_id: ["bigint", (post) => post.authorId],
    thread_id: ["bigint", (post) => post.threadId],
    parent_id: ["bigint", (post) => post.ancestors.at(-1) ?? null],
    ancestors: ["text", (post) => `{${post.ancestors.join()}}`],
    repost_of: ["bigint", (post) => post.repostOf],
    quote_of: ["bigint", (post) => post.quoteOf ?? null],
    reply_to: ["bigint", (post) => post.replyTo ?? null],
    reply_to_url: ["text", (post) => post.replyToUrl ?? null],
    version: ["bigint", (post) => post.version],
    edited_at: ["timestamptz", (post) => post.editedAt?.toISOString() ?? null],
    reason: ["text", (post) => post.reason],
    staff_reason: ["text", (post) => post.staffReason ?? null],
    tags: ["text", (post) => post.tags.join()],
    latitude: ["bigint", (post) => post.latitude],
    longitude: ["bigint", (post) => post.longitude],
    status: ["text", (post) => post.status],
    was_public: ["boolean", (post) => post.wasPublic],
    published_at: ["timestamptz", (post) => post.publishedAt.toISOString()],
    body: ["text", (post) => post.body],
    html: ["text", (post) => post.html],
    media: ["text", (post) => JSON.stringify(post.media)],
    poll: ["text", (post) => JSON.stringify(post.poll) ?? null],
    card: ["text", (post) => JSON.stringify(post.card) ?? null],
    followers_of: ["bigint", (post) => post.followersOf],
    closed_in: ["bigint", (post) => post.closedIn],
    source: ["text", (post) => post.source ?? null],
    ref: ["text", (post) => post.ref ?? null],
  });
  await tx().execute(sql`
    insert into ${posts} (id, author_id, thread_id, parent_id, ancestors, repost_of, quote_of,
      reply_to, reply_to_url, version, edited_at, reason, staff_reason,
      tags, latitude, longitude, status, was_public, published_at, body, html, media,
      poll, card, followers_of, closed_in, source, ref)
    select id, author_id, thread_id, parent_id, ancestors::bigint[], repost_of, quote_of,
      reply_to, reply_to_url, version, edited_at, reason, staff_reason,
      string_to_array(tags, ','), latitude, longitude, status, was_public, published_at, body, html,
      media::jsonb, poll::jsonb, card::jsonb, followers_of, closed_in, source, ref
    from ${table}`);
}
