import { z } from "zod";
import { getPost } from "@/lib/content/posts/get-post";
import { postAnswerSchema } from "@/lib/content/posts/view";
import { markHtml } from "@/lib/discovery/search/mark-html";
import { termsSchema } from "@/lib/discovery/search/terms";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { anyEditSchema, editAnyPost } from "@/lib/moderation/edit-as-staff";
import { idSchema } from "@/lib/platform/ids/id";
import { deletePost } from "@/lib/publishing/delete-post";

const params = z.object({ id: idSchema });

export const GET = endpoint({
  summary: "A post, with its Markdown",
  access: "anyone",
  params: params.extend({
    q: termsSchema
      .optional()
      .describe("A search query. `html` then has `<mark>` around its matches."),
  }),
  answer: postAnswerSchema,
  async handle({ viewer, params: { id, q } }) {
    const post = await getPost(viewer, id);
    return { post: q ? { ...post, html: await markHtml(post.html, q) } : post };
  },
});

export const PATCH = endpoint({
  summary: "Edit one's own post, or as a moderator another's",
  access: "member",
  params,
  body: json(anyEditSchema),
  answer: postAnswerSchema,
  async handle({ viewer, params, body }) {
    await editAnyPost(viewer, params.id, body);
    return { post: await getPost(viewer, params.id) };
  },
});

export const DELETE = endpoint({
  summary: "Delete one's own post, or as a moderator take down another's",
  access: "member",
  params,
  handle: ({ viewer, params }) => deletePost(viewer, params.id),
});
