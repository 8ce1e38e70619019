import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { bodySchema } from "@/lib/posts/add-posts";
import { renderMarkdown } from "@/lib/posts/markdown";

export const POST = endpoint({
  summary: "Render Markdown as a post would be, without storing it",
  access: "member",
  body: json(z.strictObject({ body: bodySchema })),
  answer: z.object({ html: z.string() }),
  handle: ({ body }) => Promise.resolve({ html: renderMarkdown(body.body) }),
});
