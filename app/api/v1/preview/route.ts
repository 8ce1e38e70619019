import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_POST_CHARACTERS } from "@/lib/platform/limits";
import { filledTextUpTo } from "@/lib/platform/validation";
import { renderMarkdown, showRemoteImages } from "@/lib/posts/markdown";
import { site } from "@/lib/site/site";

export const POST = endpoint({
  summary: "Render Markdown as a post would be, without storing it",
  access: "member",
  body: json(z.strictObject({ body: filledTextUpTo(MAX_POST_CHARACTERS) })),
  answer: z.object({ html: z.string() }),
  async handle({ body }) {
    const html = renderMarkdown(body.body);
    return { html: (await site.read()).remoteImages ? showRemoteImages(html) : html };
  },
});
