import { z } from "zod";
import { ACCOUNT_STATUSES } from "@/db/schema/accounts";
import { NOTE_KINDS } from "@/db/schema/moderation";
import { handleSchema, nameSchema, roleSchema } from "@/lib/accounts/account";
import { newGroupSchema } from "@/lib/accounts/groups/insert-groups";
import { slugSchema } from "@/lib/content/forums/forum";
import { forumSettingsSchema } from "@/lib/content/forums/forum-settings";
import type { Upload } from "@/lib/content/media/stored";
import { choiceSchema } from "@/lib/content/polls/vote";
import { linksSchema } from "@/lib/content/profiles/links";
import { mutedWordsSchema } from "@/lib/content/words/muted-words";
import { idSchema } from "@/lib/platform/ids/id";
import * as limits from "@/lib/platform/limits";
import { filledTextUpTo, keyUpTo, textUpTo } from "@/lib/platform/validation";
import { isRealEmail } from "@/lib/sign-in/addresses";
import type { DrawnPicture, SitePicture } from "@/lib/site/look/picture-files";
import { siteSchema } from "@/lib/site/site";
import {
  bodySchema,
  countSchema,
  fileSchema,
  orGone,
  reasonSchema,
  refSchema,
  source,
} from "./fields";
import { postSchema, threadSchema } from "./item-schemas";
import { parseAt, refuseAt } from "./refuse-at";
import { importedTimeSchema as dateSchema } from "./times";

export { GONE } from "./fields";
export { LINKS } from "./item-schemas";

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
    threadSchema,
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

export interface Mirror {
  /** The post is no longer shown there, or is no longer known to be public. It is never added. */
  gone?: "for all" | "for the public";
  /** When the post last changed there, also without a visible edit. */
  changedAt?: number;
  /** For a thread: the ref of its answer there, or null. */
  answer?: string | null;
  /** For an account that has been renamed there. */
  formerOrigin?: string;
  /** For an account: the record's e-mail address and status are all that the site knows. */
  isComplete?: boolean;
  /** All its likes there, with those that `like` records name. */
  likes?: number;
}

export type SiteRecord = z.output<typeof recordSchema> & {
  /** Where the record is in the input, for error messages: "line 12". */
  at: string;
  /** The fields that name someone on another site. Such a field's handle is only the first one to try. */
  strangers?: Partial<Record<"handle" | "author" | "account" | "follower" | "followee", Stranger>>;
  /** Set by a format's reader: the path on disk of each file that the record names. */
  paths?: Record<string, string>;
  /** Set by a reader, for a post whose stored text is to be checked. */
  correction?: Correction;
  /** Set by a reader whose site is still in use. A post or an account that is here already is changed to match. */
  mirror?: Mirror;
  /** Set when that has changed the post. */
  isUpdated?: boolean;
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
