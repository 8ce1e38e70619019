import { index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { id, time } from "../columns";
import { accounts } from "./accounts";
import { MEDIA_KINDS, posts } from "./posts";

/** A file is named by its content, so several uploads may share one. */
export const uploads = pgTable(
  "uploads",
  {
    id: id("id").primaryKey(),
    ownerId: id("owner_id")
      .notNull()
      .references(() => accounts.id),
    kind: text("kind", { enum: MEDIA_KINDS }).notNull(),
    file: text("file").notNull(),
    /** A smaller copy of an image, or else `file` again. */
    preview: text("preview").notNull(),
    bytes: integer("bytes").notNull(),
    width: integer("width"),
    height: integer("height"),
    /** What a download is saved as. */
    name: text("name"),
    codec: text("codec"),
    createdAt: time("created_at").notNull().defaultNow(),
  },
  (table) => [
    index("uploads_owner").on(table.ownerId),
    index("uploads_file").on(table.file),
    index("uploads_preview").on(table.preview),
  ],
);

/** Links a post to the uploads that any of its versions uses. */
export const attachments = pgTable(
  "attachments",
  {
    uploadId: id("upload_id")
      .notNull()
      .references(() => uploads.id),
    postId: id("post_id")
      .notNull()
      .references(() => posts.id),
  },
  (table) => [
    primaryKey({ columns: [table.uploadId, table.postId] }),
    index("attachments_post").on(table.postId),
  ],
);
