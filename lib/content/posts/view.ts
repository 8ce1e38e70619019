import { z } from "zod";
import { STATUSES } from "@/db/schema/posts";
import { REACTIONS } from "@/db/schema/reactions";
import { accountSchema } from "@/lib/accounts/account";
import { cardSchema } from "@/lib/content/cards/card";
import { countsSchema } from "@/lib/content/counters/counts";
import { mediaSchema } from "@/lib/content/media/view";
import { pollSchema } from "@/lib/content/polls/poll";
import { MAX_QUOTING_REPLIES_SHOWN } from "@/lib/platform/limits";
import { locationSchema } from "./location";

export const barePostSchema = z
  .object({
    id: z.string(),
    author: accountSchema,
    html: z.string(),
    isExcerpt: z
      .boolean()
      .describe(
        "`html` is only its start, and `media` may be left out. Asked for alone, it is whole.",
      ),
    media: z.array(mediaSchema),
    poll: pollSchema.optional(),
    card: cardSchema.optional().describe("About the first address in its text."),
    audience: z
      .enum(["public", "followers", "forum"])
      .describe(
        "Who may see it: anyone, an account's followers, or the readers of a closed forum.",
      ),
    mayModerate: z.literal(true).optional().describe("Set if you moderate it."),
    status: z.enum(STATUSES),
    version: z.int(),
    editStatus: z
      .enum(["in_review", "rejected"])
      .nullable()
      .describe("For its author: of an edit that is not shown."),
    moderatorNote: z
      .string()
      .nullable()
      .describe("For its author: why a moderator turned it down."),
    staffReason: z
      .string()
      .optional()
      .describe("If a moderator wrote the version that is shown: why."),
    publishedAt: z.iso.datetime(),
    editedAt: z.iso.datetime().nullable(),
    threadId: z.string().nullable(),
    threadTitle: z.string().nullable(),
    parentId: z.string().nullable(),
    quoteId: z.string().nullable(),
    replyToId: z
      .string()
      .nullable()
      .describe("For an imported post: the post here that it answers."),
    replyToUrl: z.string().nullable().describe("The same, on the site that it came from."),
    place: locationSchema.nullable(),
    counts: countsSchema,
    own: z
      .array(z.enum([...REACTIONS, "reposts"]))
      .describe("The counts that the viewer is among."),
  })
  .meta({ id: "BarePost" });

/** A post without the comments below it. */
export type BarePostView = z.output<typeof barePostSchema>;

const fullPostSchema = z
  .object({
    ...barePostSchema.shape,
    firstComments: z.array(barePostSchema).describe("The oldest few. Empty on a comment."),
    quoted: barePostSchema.nullable().describe("The post `quoteId`, if the viewer may see it."),
    answered: z
      .object({
        id: z.string(),
        author: accountSchema,
        excerpt: z.string().describe("Plain text."),
      })
      .nullable()
      .describe("The post `parentId` or `replyToId`, if the viewer may see it."),
    quotedBy: z
      .array(z.object({ id: z.string(), author: accountSchema }))
      .describe(`The oldest ${MAX_QUOTING_REPLIES_SHOWN} replies in its thread that quote it.`),
  })
  .meta({ id: "FullPost" });
export type FullPostView = z.output<typeof fullPostSchema>;

export const postSchema = z
  .object({
    ...fullPostSchema.shape,
    original: fullPostSchema.nullable().describe("Set on a repost, whose own `html` is empty."),
  })
  .meta({ id: "Post" });
export type PostView = z.output<typeof postSchema>;

export const postWithBodySchema = z.object({
  ...postSchema.shape,
  body: z.string(),
  edit: z
    .object({ body: z.string(), media: z.array(mediaSchema) })
    .nullable()
    .describe("The edit that `editStatus` is about."),
});
export type PostWithBody = z.output<typeof postWithBodySchema>;

export const postAnswerSchema = z.object({ post: postWithBodySchema });
export type PostAnswer = z.output<typeof postAnswerSchema>;
