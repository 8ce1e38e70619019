import { sql } from "drizzle-orm";
import { bigint, customType, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { id, key, time } from "../columns";
import { posts } from "./posts";

const tsvector = customType<{ data: string }>({ dataType: () => "tsvector" });

/** The words of each published post. */
export const searchIndex = pgTable(
  "search_index",
  {
    postId: id("post_id")
      .primaryKey()
      .references(() => posts.id),
    /** The version of the list `search` at which the post was indexed. */
    added: bigint("added", { mode: "number" }).notNull(),
    /** The version of the post that these words are from. */
    version: integer("version").notNull(),
    key: key("key").notNull(),
    words: tsvector("words").notNull(),
    /** The title's words alone, for a post that opens a thread. */
    title: tsvector("title"),
  },
  (table) => [
    index("search_index_key").on(table.key),
    index("search_index_added").on(table.added),
    // Every search reads GIN's whole pending list, so that list is kept short.
    index("search_index_words").using("gin", table.words).with({ gin_pending_list_limit: 512 }),
    index("search_index_titled")
      .on(table.key)
      .where(sql`${table.title} is not null`),
    index("search_index_title")
      .using("gin", table.title)
      .where(sql`${table.title} is not null`)
      .with({ gin_pending_list_limit: 512 }),
  ],
);

/** A post's words before an edit. They keep its rank in a search that was pinned before the edit. */
export const formerWords = pgTable(
  "former_words",
  {
    /** The version of the list `search` at which they were replaced. */
    replaced: bigint("replaced", { mode: "number" }).notNull(),
    postId: id("post_id").notNull(),
    words: tsvector("words").notNull(),
    title: tsvector("title"),
    createdAt: time("created_at").notNull().defaultNow(),
  },
  (table) => [
    primaryKey({ columns: [table.postId, table.replaced] }),
    index("former_words_replaced").on(table.replaced),
  ],
);

/** The hashtags of the posts that anyone may see. */
export const tags = pgTable(
  "tags",
  {
    /** As in `posts.tags`. */
    name: text("name").primaryKey(),
    /** One of its spellings. */
    label: text("label").notNull(),
    /** The size of its list. */
    posts: integer("posts").notNull(),
  },
  (table) => [
    index("tags_prefix").on(table.name.op("text_pattern_ops")),
    index("tags_posts").on(table.posts),
  ],
);
