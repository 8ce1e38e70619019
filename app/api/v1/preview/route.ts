import { z } from "zod";
import { showOwnImages, showRemoteImages } from "@/lib/content/markdown/images";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-for-site";
import { chosenMediaSchema, findOwnMedia } from "@/lib/content/media/attach";
import { viewOfMedia } from "@/lib/content/media/view";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { MAX_POST_CHARACTERS } from "@/lib/platform/limits";
import { filledTextUpTo } from "@/lib/platform/validation";
import { site } from "@/lib/site/site";

export const POST = endpoint({
  summary: "Render Markdown as a post would be, without storing it",
  access: "member",
  body: json(
    z.strictObject({
      body: filledTextUpTo(MAX_POST_CHARACTERS),
      media: chosenMediaSchema.default([]),
    }),
  ),
  answer: z.object({ html: z.string() }),
  // It stores nothing, so a repeat does no harm and there is no answer to keep.
  keepsOwnAnswer: true,
  throttle: "reading",
  async handle({ viewer, body }) {
    const rendered = await renderWithoutBlocking(body.body, viewer.id);
    const media = (await findOwnMedia(viewer, body.media)).map((file) => viewOfMedia(file));
    const { html } = showOwnImages(rendered.html, media);
    return { html: (await site.read()).remoteImages ? showRemoteImages(html) : html };
  },
});
