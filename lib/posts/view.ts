import { z } from "zod";
import { REACTIONS } from "@/db/schema/reactions";
import { accountSchema } from "@/lib/accounts/account";
import { countsSchema } from "@/lib/counters/counts";

const barePostSchema = z
  .object({
    id: z.string(),
    author: accountSchema,
    html: z.string(),
    publishedAt: z.iso.datetime(),
    editedAt: z.iso.datetime().nullable(),
    threadId: z.string().nullable(),
    threadTitle: z.string().nullable(),
    parentId: z.string().nullable(),
    counts: countsSchema,
    own: z.array(z.enum(REACTIONS)).describe("The counts that the viewer is among."),
  })
  .meta({ id: "BarePost" });

/** A post without the comments below it. */
export type BarePostView = z.output<typeof barePostSchema>;

export const postSchema = z
  .object({
    ...barePostSchema.shape,
    firstComments: z.array(barePostSchema).describe("The oldest few. Empty on a comment."),
  })
  .meta({ id: "Post" });
export type PostView = z.output<typeof postSchema>;

export const postWithBodySchema = z.object({ ...postSchema.shape, body: z.string() });
export type PostWithBody = z.output<typeof postWithBodySchema>;

export const postAnswerSchema = z.object({ post: postWithBodySchema });
