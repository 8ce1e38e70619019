import { sql } from "drizzle-orm";
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  smallint,
  text,
  uniqueIndex,
  type AnyPgColumn,
} from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";
import { threads } from "./forums";

/** `lib/content/posts/lifecycle.ts` says which status may follow which. */
export const STATUSES = [
  "draft",
  "scheduled",
  "in_review",
  "published",
  "rejected",
  "deleted",
  "taken_down",
  "private",
] as const;

/** A "file" is offered as a download. */
export const MEDIA_KINDS = ["image", "video", "file"] as const;

/** An upload's details, copied into each version of a post that uses it. */
export interface StoredMedia {
  id: string;
  kind: (typeof MEDIA_KINDS)[number];
  file: string;
  preview: string;
  width: number | null;
  height: number | null;
  alt: string;
  /** These two are set for a download. */
  name?: string;
  bytes?: number;
  /** Of a video, if it is known. */
  codec?: string;
}

export interface StoredPoll {
  options: string[];
  multiple: boolean;
  closesAt: string | null;
  /** For an imported poll: the votes that name nobody. */
  unnamed?: { votes: number[]; voters: number };
}

/** What a link leads to. A link to this site has only its `path`, and is described for each reader. */
export type StoredCard = { url: string } & (
  | { path: string }
  | { title: string; description: string; image?: Pick<StoredMedia, "id" | "file"> }
);

/** Profile posts, thread posts (`threadId`) and comments (`parentId`). */
export const posts = pgTable(
  "posts",
  {
    id: id("id").primaryKey(),
    authorId: id("author_id")
      .notNull()
      .references(() => accounts.id),
    threadId: id("thread_id").references(() => threads.id),
    parentId: id("parent_id").references((): AnyPgColumn => posts.id),
    /** A comment's ancestors: the top post first, the parent last. */
    ancestors: id("ancestors").array().notNull(),
    /** A repost is a profile post with no text of its own. */
    repostOf: id("repost_of").references((): AnyPgColumn => posts.id),
    quoteOf: id("quote_of").references((): AnyPgColumn => posts.id),
    /** What an imported post answered: a post here, or one on the web. */
    replyTo: id("reply_to").references((): AnyPgColumn => posts.id),
    replyToUrl: text("reply_to_url"),
    tags: text("tags").array().notNull().default([]),
    /** In hundredths of a degree, which is about 1 km. Nothing finer is stored. */
    latitude: smallint("latitude"),
    longitude: smallint("longitude"),
    status: text("status", { enum: STATUSES }).notNull(),
    /** The status of the post's latest version, if that is not the version shown. */
    editStatus: text("edit_status", { enum: ["in_review", "rejected"] }),
    /** Why a moderator last turned the post down. Until it is approved or restored, every new version is reviewed. */
    reason: text("reason"),
    /** If staff wrote the version that is shown: why. */
    staffReason: text("staff_reason"),
    /**
     * "original", "author" or "thread": the post was removed with its original, with all its author's posts or with its
     * whole thread, and is restored with them.
     * "source": it was imported, and its former site has stopped showing it.
     * "deletion": it had already gone with its author's own deletion when it was taken down.
     */
    removedWith: text("removed_with", {
      enum: ["original", "author", "thread", "deletion", "source"],
    }),
    /** Whether the post was ever published. If not, even its position in a list is a secret. */
    wasPublic: boolean("was_public").notNull(),
    publishedAt: time("published_at").notNull(),
    editedAt: time("edited_at"),
    /** The number of the version that is shown. */
    version: integer("version").notNull().default(1),
    /** Write the Markdown here, and read it with `bodyColumn`: a trigger stores null if `html` says the same. */
    body: text("body"),
    html: text("html").notNull(),
    media: jsonb("media").$type<StoredMedia[]>().notNull().default([]),
    poll: jsonb("poll").$type<StoredPoll>(),
    card: jsonb("card").$type<StoredCard>(),
    /** Only this account and its followers may see the post. A comment has its root's. It never changes. */
    followersOf: id("followers_of"),
    /** The closed forum that it is listed for. It follows the forum's access after a job has run. */
    closedIn: id("closed_in"),
    /** For a post that came as a record: the sender, and its name for the post. */
    source: text("source"),
    ref: text("ref"),
  },
  (table) => [
    index("posts_author").on(table.authorId),
    index("posts_thread")
      .on(table.threadId)
      .where(sql`${table.threadId} is not null`),
    index("posts_parent")
      .on(table.parentId)
      .where(sql`${table.parentId} is not null`),
    uniqueIndex("posts_repost")
      .on(table.repostOf, table.authorId)
      .where(sql`${table.repostOf} is not null and ${table.status} = 'published'`),
    index("posts_removed_repost")
      .on(table.repostOf, table.authorId)
      .where(sql`${table.repostOf} is not null and ${table.removedWith} is not null`),
    index("posts_quote")
      .on(table.quoteOf)
      .where(sql`${table.quoteOf} is not null`),
    index("posts_reply")
      .on(table.replyTo)
      .where(sql`${table.replyTo} is not null`),
    index("posts_place")
      .on(table.latitude, table.longitude, table.publishedAt)
      .where(sql`${table.latitude} is not null`),
    index("posts_scheduled")
      .on(table.publishedAt)
      .where(sql`${table.status} = 'scheduled'`),
    index("posts_tagged")
      .on(table.publishedAt)
      .where(sql`${table.tags} <> '{}' and ${table.status} = 'published'`),
    index("posts_activity")
      .on(table.publishedAt, table.authorId)
      .where(sql`${table.repostOf} is null and ${table.status} = 'published'`),
    uniqueIndex("posts_ref")
      .on(table.ref, table.source)
      .where(sql`${table.ref} is not null`),
  ],
);

export const postVersions = pgTable(
  "post_versions",
  {
    postId: id("post_id")
      .notNull()
      .references(() => posts.id),
    number: integer("number").notNull(),
    body: text("body").notNull(),
    html: text("html").notNull(),
    tags: text("tags").array().notNull(),
    media: jsonb("media").$type<StoredMedia[]>().notNull(),
    writtenAt: time("written_at").notNull(),
    /** If staff wrote this version: why. The public can then no longer read the earlier versions. */
    staffReason: text("staff_reason"),
    /** Set when this version is replaced. Until then, the post's own `wasPublic` applies. */
    wasPublic: boolean("was_public").notNull(),
  },
  (table) => [primaryKey({ columns: [table.postId, table.number] })],
);

/** The URL that an imported post had on its original site. */
export const oldUrls = pgTable("old_urls", {
  /** The URL's path and its sorted query. */
  key: text("key").primaryKey(),
  url: text("url").notNull(),
  postId: id("post_id")
    .notNull()
    .unique()
    .references(() => posts.id),
});

/** The post that an account shows at the top of its profile. */
export const pinnedPosts = pgTable("pinned_posts", {
  accountId: id("account_id")
    .primaryKey()
    .references(() => accounts.id),
  postId: id("post_id")
    .notNull()
    .unique()
    .references(() => posts.id),
});

/** An index of the posts that each published reply quotes in its text. `lib/content/quotes` keeps it. */
export const replyQuotes = pgTable(
  "reply_quotes",
  {
    replyId: id("reply_id")
      .notNull()
      .references(() => posts.id),
    quotedId: id("quoted_id")
      .notNull()
      .references(() => posts.id),
    /** The reply's date. */
    publishedAt: time("published_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.replyId, table.quotedId] }),
    index("reply_quotes_quoted").on(table.quotedId, table.publishedAt, table.replyId),
  ],
);
