import { z } from "zod";
import { handleSchema, nameSchema } from "@/lib/accounts/account";
import { createForumSchema } from "@/lib/forums/create-forum";
import { slugSchema } from "@/lib/forums/forum";
import { titleSchema } from "@/lib/forums/thread";
import { idSchema } from "@/lib/ids/id";
import { isRefusal, Refusal } from "@/lib/platform/errors";
import { MAX_IMPORTED_POST_BYTES, MAX_REF_CHARACTERS } from "@/lib/platform/limits";
import { parse, storableText, textUpTo, timeSchema } from "@/lib/platform/validation";

const refSchema = textUpTo(MAX_REF_CHARACTERS).min(1, "must not be empty");

const dateSchema = timeSchema
  .transform((time) => time.getTime())
  .refine((time) => time >= 0, "must not be before 1970");

const itemFields = {
  source: textUpTo(MAX_REF_CHARACTERS).default(""),
  ref: refSchema.optional(),
  author: handleSchema,
  body: storableText.refine(
    (body) => Buffer.byteLength(body) <= MAX_IMPORTED_POST_BYTES,
    "must be at most 1 MB",
  ),
  publishedAt: dateSchema.optional(),
  deleted: z.boolean().optional(),
};

// Strict, because a misspelt `publishedAt` or `thread` would silently put a post in the wrong place.
const recordSchema = z.discriminatedUnion(
  "type",
  [
    z.strictObject({
      type: z.literal("account"),
      source: itemFields.source,
      handle: handleSchema,
      name: nameSchema.optional(),
    }),
    z
      .strictObject({
        type: z.literal("follow"),
        source: itemFields.source,
        follower: handleSchema,
        followee: handleSchema,
      })
      .refine(({ follower, followee }) => follower.toLowerCase() !== followee.toLowerCase(), {
        path: ["followee"],
        message: "must not be the follower",
      }),
    createForumSchema.extend({ type: z.literal("forum"), source: itemFields.source }),
    z.strictObject({
      type: z.literal("thread"),
      ...itemFields,
      forum: slugSchema,
      title: titleSchema,
    }),
    z
      .strictObject({
        type: z.literal("post"),
        ...itemFields,
        thread: refSchema.optional(),
        threadId: idSchema.optional(),
        parent: refSchema.optional(),
        private: z.boolean().optional(),
      })
      .refine(({ thread, parent }) => !(thread && parent), {
        path: ["parent"],
        message: "cannot be used with thread",
      })
      .refine(({ threadId, thread, parent }) => !(threadId && (thread ?? parent)), {
        path: ["threadId"],
        message: "cannot be used with thread or parent",
      }),
    z
      .strictObject({
        type: z.literal("like"),
        source: itemFields.source,
        account: handleSchema,
        post: refSchema.optional(),
        postId: idSchema.optional(),
        likedAt: dateSchema.optional(),
      })
      .refine(({ post, postId }) => (post === undefined) !== (postId === undefined), {
        path: ["post"],
        message: "give either post or postId",
      }),
  ],
  "must be account, follow, forum, thread, post or like",
);

export type SiteRecord = z.output<typeof recordSchema> & {
  /** Its place in the input, for messages: "line 12". */
  at: string;
  /** Set by the reader of another site's format. `author` is then only the handle to try first. */
  foreignAuthor?: { origin: string; name: string };
};

export type RecordOf<Type extends SiteRecord["type"]> = Extract<SiteRecord, { type: Type }>;
export type ItemRecord = RecordOf<"thread" | "post">;

export function isItem(record: SiteRecord): record is ItemRecord {
  return record.type === "thread" || record.type === "post";
}

export function parseRecord(input: unknown, at: string): SiteRecord {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    refuseAt(at, "a record must be a JSON object");
  }
  // Senders write null for a field that has no value, and may leave out a deleted post's text.
  const fields = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  if (fields.deleted === true) fields.body ??= "";
  try {
    return { ...parse(recordSchema, fields), at };
  } catch (error) {
    if (isRefusal(error)) refuseAt(at, error.message);
    throw error;
  }
}

export function refuseAt(at: string, problem: string): never {
  throw new Refusal("invalid_request", `${at}: ${problem}`);
}
