import { Readable } from "node:stream";
import { z } from "zod";

export const downloadSchema = z.custom<{ name: string; text: AsyncIterable<string> }>();
export type Download = z.output<typeof downloadSchema>;

/** The text is made only as fast as it is taken. */
export function download({ name, text }: Download, mediaType: string, headers: Headers): Response {
  headers.set("content-type", `${mediaType}; charset=utf-8`);
  headers.set("content-disposition", `attachment; filename="${encodeURIComponent(name)}"`);
  const bytes = Readable.from(text, { objectMode: false });
  return new Response(Readable.toWeb(bytes) as ReadableStream, { headers });
}
