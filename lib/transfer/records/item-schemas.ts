// The records of a thread and of a post.
import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { slugSchema } from "@/lib/content/forums/forum";
import { titleSchema } from "@/lib/content/forums/thread";
import { optionsSchema } from "@/lib/content/polls/poll";
import { locationSchema } from "@/lib/content/posts/location";
import { idSchema } from "@/lib/platform/ids/id";
import * as limits from "@/lib/platform/limits";
import { httpUrl, textUpTo } from "@/lib/platform/validation";
import {
  bodySchema,
  countSchema,
  fileSchema,
  orGone,
  reasonSchema,
  refSchema,
  source,
  sourceSchema,
} from "./fields";
import { oldUrlSchema } from "./old-urls";
import { importedTimeSchema as dateSchema } from "./times";

const mediaSchema = z
  .array(
    z.strictObject({
      file: fileSchema,
      preview: fileSchema.optional(),
      alt: textUpTo(limits.MAX_ALT_CHARACTERS).optional(),
      name: textUpTo(limits.MAX_FILE_NAME_CHARACTERS + ".txt".length).optional(),
    }),
  )
  .max(limits.MAX_FILES, `must be at most ${limits.MAX_FILES} files`);

const pollSchema = z
  .strictObject({
    options: optionsSchema,
    multiple: z.boolean().optional(),
    closesAt: dateSchema.optional(),
    votes: z.array(countSchema).optional(),
    voters: countSchema.optional(),
  })
  .refine(({ options, votes = options }) => votes.length === options.length, {
    path: ["votes"],
    message: "must have one number for each option",
  });

const cardText = textUpTo(limits.MAX_CARD_TEXT_CHARACTERS);
const cardSchema = z.strictObject({
  url: textUpTo(limits.MAX_URL_CHARACTERS).pipe(httpUrl),
  title: cardText.optional(),
  description: cardText.optional(),
  image: fileSchema.optional(),
});

export const LINKS = ["thread", "parent", "quote", "repost", "replyTo"] as const;

const itemFields = {
  source,
  ref: refSchema.optional(),
  author: orGone(handleSchema),
  body: bodySchema,
  media: mediaSchema.optional(),
  poll: pollSchema.optional(),
  card: cardSchema.optional(),
  publishedAt: dateSchema.optional(),
  editedAt: dateSchema.optional(),
  staffReason: reasonSchema.optional(),
  versions: z
    .array(
      z.strictObject({
        body: bodySchema,
        media: mediaSchema.optional(),
        writtenAt: dateSchema,
        wasPublic: z.boolean().default(true),
        staffReason: reasonSchema.optional(),
      }),
    )
    .optional(),
  deleted: z.boolean().optional(),
  status: z
    .enum(["draft", "in_review", "rejected"], "must be draft, in_review or rejected")
    .optional(),
  moderatorNote: reasonSchema.optional(),
  views: countSchema.optional(),
  likes: countSchema.optional(),
  reposts: countSchema.optional(),
  oldUrl: oldUrlSchema.optional(),
};

export const threadSchema = z.strictObject({
  type: z.literal("thread"),
  ...itemFields,
  forum: orGone(slugSchema),
  title: titleSchema,
  locked: z.boolean().optional(),
  pinnedAt: dateSchema.optional(),
});

export const postSchema = z
  .strictObject({
    type: z.literal("post"),
    ...itemFields,
    thread: refSchema.optional(),
    threadId: idSchema.optional(),
    parent: refSchema.optional(),
    quote: refSchema.optional(),
    repost: refSchema.optional(),
    replyTo: refSchema.optional(),
    replyToUrl: textUpTo(limits.MAX_URL_CHARACTERS).pipe(httpUrl).optional(),
    sources: z.partialRecord(z.enum(LINKS), sourceSchema).optional(),
    place: locationSchema.optional(),
    audience: z.enum(["public", "followers"], "must be public or followers").optional(),
    private: z.boolean().optional(),
    pinned: z.boolean().optional(),
    answer: z.boolean().optional(),
  })
  .refine(({ thread, parent }) => !(thread && parent), {
    path: ["parent"],
    message: "cannot be used with thread",
  })
  .refine(({ threadId, thread, parent }) => !(threadId && (thread ?? parent)), {
    path: ["threadId"],
    message: "cannot be used with thread or parent",
  })
  .refine(
    (it) => !(it.audience === "followers" && (it.thread ?? it.threadId ?? it.parent ?? it.repost)),
    {
      path: ["audience"],
      message: "is only for a profile post that is no repost",
    },
  )
  .refine(
    (it) =>
      !(it.repost && (it.body || (it.thread ?? it.threadId ?? it.parent ?? it.quote ?? it.status))),
    {
      path: ["repost"],
      message: "cannot be used with a body, thread, parent, quote or status",
    },
  );
