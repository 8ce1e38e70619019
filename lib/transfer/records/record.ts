import { z } from "zod";
import { ACCOUNT_STATUSES } from "@/db/schema/accounts";
import { NOTE_KINDS } from "@/db/schema/moderation";
import { handleSchema, nameSchema, roleSchema } from "@/lib/accounts/account";
import { newGroupSchema } from "@/lib/accounts/groups/insert-groups";
import { slugSchema } from "@/lib/content/forums/forum";
import { forumSettingsSchema } from "@/lib/content/forums/forum-settings";
import { titleSchema } from "@/lib/content/forums/thread";
import type { Upload } from "@/lib/content/media/stored";
import { optionsSchema } from "@/lib/content/polls/poll";
import { choiceSchema } from "@/lib/content/polls/vote";
import { locationSchema } from "@/lib/content/posts/location";
import { linksSchema } from "@/lib/content/profiles/links";
import { mutedWordsSchema } from "@/lib/content/words/muted-words";
import { idSchema } from "@/lib/platform/ids/id";
import * as limits from "@/lib/platform/limits";
import {
  filledTextUpTo,
  httpUrl,
  keyUpTo,
  storableText,
  textUpTo,
} from "@/lib/platform/validation";
import { isRealEmail } from "@/lib/sign-in/addresses";
import type { DrawnPicture, SitePicture } from "@/lib/site/look/picture-files";
import { siteSchema } from "@/lib/site/site";
import { oldUrlSchema } from "./old-urls";
import { parseAt, refuseAt } from "./refuse-at";
import { importedTimeSchema as dateSchema } from "./times";

/** The handle or slug that stands for a deleted account or forum. */
export const GONE = "~";
const orGone = (schema: z.ZodType<string>): z.ZodType<string> =>
  z.string().superRefine((value, context) => {
    const message = value === GONE ? undefined : schema.safeParse(value).error?.issues[0]?.message;
    if (message) context.addIssue({ code: "custom", message });
  });

const refSchema = keyUpTo(limits.MAX_REF_CHARACTERS).min(1, "must not be empty");
const sourceSchema = keyUpTo(limits.MAX_REF_CHARACTERS);
const source = sourceSchema.default("");
const reasonSchema = textUpTo(limits.MAX_REASON_CHARACTERS);
const countSchema = z.int32().min(0);

const bodySchema = storableText.refine(
  (body) => Buffer.byteLength(body) <= limits.MAX_IMPORTED_POST_BYTES,
  "must be at most 1 MB",
);

/** The name of an earlier file record, or a path from the folder that the records are in. */
const fileSchema = textUpTo(limits.MAX_URL_CHARACTERS);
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
  oldUrl: oldUrlSchema.optional(),
};

const postSchema = z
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

const reactionFields = {
  source,
  account: handleSchema,
  post: refSchema.optional(),
  postId: idSchema.optional(),
};
const namesOnePost = [
  ({ post, postId }: { post?: string; postId?: string }): boolean =>
    (post === undefined) !== (postId === undefined),
  { path: ["post"] as string[], message: "give either post or postId" },
] as const;

const differ = (one: string, other: string): boolean => one.toLowerCase() !== other.toLowerCase();

// Strict, because a misspelt `publishedAt` or `thread` would silently give a post the wrong date or thread.
const recordSchema = z.discriminatedUnion(
  "type",
  [
    siteSchema.partial().extend({
      type: z.literal("site"),
      source,
      logo: fileSchema.optional(),
      icon: fileSchema.optional(),
      staffNeedSecondFactor: z.boolean().optional(),
    }),
    z.strictObject({
      type: z.literal("account"),
      source,
      handle: handleSchema,
      name: nameSchema.optional(),
      bio: textUpTo(limits.MAX_BIO_CHARACTERS).optional(),
      avatar: fileSchema.optional(),
      banner: fileSchema.optional(),
      links: linksSchema.optional(),
      approvesFollowers: z.boolean().optional(),
      mutedWords: mutedWordsSchema.optional(),
      email: z
        .string()
        .trim()
        .toLowerCase()
        .refine(isRealEmail, "must be an e-mail address")
        .optional(),
      role: roleSchema.optional(),
      status: z.enum(ACCOUNT_STATUSES, `must be one of: ${ACCOUNT_STATUSES.join(", ")}`).optional(),
      suspendedFor: reasonSchema.optional(),
      suspendedUntil: dateSchema.optional(),
      origin: keyUpTo(limits.MAX_URL_CHARACTERS).optional(),
      createdAt: dateSchema.optional(),
    }),
    z
      .strictObject({
        type: z.literal("follow"),
        source,
        follower: handleSchema,
        followee: handleSchema,
        pending: z.boolean().optional(),
        createdAt: dateSchema.optional(),
      })
      .refine((it) => differ(it.follower, it.followee), {
        path: ["followee"],
        message: "must not be the follower",
      }),
    z
      .strictObject({
        type: z.literal(["mute", "block"]),
        source,
        account: handleSchema,
        target: handleSchema,
        createdAt: dateSchema.optional(),
      })
      .refine((it) => differ(it.account, it.target), {
        path: ["target"],
        message: "must not be the account",
      }),
    newGroupSchema.extend({ type: z.literal("group"), source }),
    z.strictObject({
      type: z.literal("membership"),
      source,
      account: handleSchema,
      group: slugSchema,
    }),
    forumSettingsSchema.extend({
      type: z.literal("forum"),
      source,
      moderators: z.array(handleSchema).optional(),
      listedAt: dateSchema.optional(),
      formerSlugs: z.array(slugSchema).optional(),
      createdAt: dateSchema.optional(),
    }),
    z.strictObject({
      type: z.literal(NOTE_KINDS),
      source,
      account: handleSchema,
      author: orGone(handleSchema),
      text: filledTextUpTo(limits.MAX_REASON_CHARACTERS),
      createdAt: dateSchema,
    }),
    z.strictObject({ type: z.literal("watch"), source, account: handleSchema, forum: slugSchema }),
    z.strictObject({
      type: z.literal("thread"),
      ...itemFields,
      forum: orGone(slugSchema),
      title: titleSchema,
      locked: z.boolean().optional(),
      pinnedAt: dateSchema.optional(),
    }),
    postSchema,
    z
      .strictObject({ type: z.literal("like"), ...reactionFields, likedAt: dateSchema.optional() })
      .refine(...namesOnePost),
    z
      .strictObject({
        type: z.literal(["bookmark", "share"]),
        ...reactionFields,
        createdAt: dateSchema.optional(),
      })
      .refine(...namesOnePost),
    z
      .strictObject({
        type: z.literal("vote"),
        ...reactionFields,
        options: choiceSchema.min(1, "must not be empty"),
      })
      .refine(...namesOnePost),
    z.strictObject({
      type: z.literal("conversation"),
      ref: refSchema,
      direct: z.boolean().optional(),
      members: z
        .array(z.strictObject({ account: handleSchema, read: countSchema.default(0) }))
        .max(limits.MAX_CONVERSATION_MEMBERS),
    }),
    z.strictObject({
      type: z.literal("message"),
      conversation: refSchema,
      position: z.int32().min(1),
      author: orGone(handleSchema),
      body: bodySchema,
      publishedAt: dateSchema,
      deleted: z.boolean().optional(),
    }),
  ],
  "must be site, account, follow, mute, block, warning, note, group, membership, forum, watch, thread, post, like, bookmark, share, vote, conversation or message",
);

/** A record as it appears in a file, before parsing. */
export type RecordInput = z.input<typeof recordSchema>;

/** Someone on another site. They never merge with an account here, whatever their handle. */
export interface Stranger {
  origin: string;
  name: string;
}

/** The right text of a post that an earlier import may have stored wrongly. */
export interface Correction {
  /** Markdown, without the lines about the post's files. */
  text: string;
  /** The lines that an import may have put after the text, for files that it could not attach. */
  fileLines: string[];
}

export type SiteRecord = z.output<typeof recordSchema> & {
  /** Where the record is in the input, for error messages: "line 12". */
  at: string;
  /** The fields that name someone on another site. Such a field's handle is only the first one to try. */
  strangers?: Partial<Record<"handle" | "author" | "follower" | "followee", Stranger>>;
  /** Set by a format's reader: the path on disk of each file that the record names. */
  paths?: Record<string, string>;
  /** Set by a reader, for a post whose stored text is to be checked. */
  correction?: Correction;
  /** Set just before the record is written: its files, now in the media store. */
  stored?: Map<string, Omit<Upload, "id">>;
  /** The same, for the site's logo and icon. */
  drawn?: Partial<Record<SitePicture, DrawnPicture>>;
};

export type RecordOf<Type extends SiteRecord["type"]> = SiteRecord & { type: Type };
export type ItemRecord = RecordOf<"thread" | "post">;
export type ReactionRecord = RecordOf<"like" | "bookmark" | "share" | "vote">;

/** Returns a type guard for records of these types. */
export function is<Type extends SiteRecord["type"]>(
  ...types: Type[]
): (record: SiteRecord) => record is RecordOf<Type> {
  return (record): record is RecordOf<Type> => types.includes(record.type as Type);
}

export const isItem = is("thread", "post");
export const isNote = is(...NOTE_KINDS);
export const isReaction = is("like", "bookmark", "share", "vote");

export function filesOf(record: SiteRecord): { file: string; preview?: string; name?: string }[] {
  if (record.type === "account")
    return [record.avatar, record.banner].flatMap((file) => (file ? { file } : []));
  if (record.type === "site")
    return [record.logo, record.icon].flatMap((file) => (file ? { file } : []));
  if (!isItem(record)) return [];
  const media = [record, ...(record.versions ?? [])].flatMap((it) => it.media ?? []);
  return record.card?.image ? [...media, { file: record.card.image }] : media;
}

export function parseRecord(input: unknown, at: string, defaults: object = {}): SiteRecord {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    refuseAt(at, "a record must be a JSON object");
  }
  // Senders write null for a field that has no value, and may leave out a deleted post's text.
  const fields = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  if (fields.deleted === true || fields.repost) fields.body ??= "";
  return Object.assign(parseAt(at, recordSchema, { ...defaults, ...fields }), { at });
}
