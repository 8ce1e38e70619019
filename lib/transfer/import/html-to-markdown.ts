import { markdownOf } from "@/lib/content/markdown/from-html";
import { isShortText } from "@/lib/content/markdown/render";
import { MAX_IMPORTED_POST_BYTES, MAX_TEXT_SECONDS } from "@/lib/platform/limits";
import { withinTime } from "@/lib/platform/process/pacing";
import { refuseAt } from "@/lib/transfer/records/refuse-at";

/** Refuses HTML that is too costly to convert. */
export function htmlToMarkdown(html: string, at = "HTML", toMarkdown = markdownOf): string {
  if (html.length > MAX_IMPORTED_POST_BYTES) refuseAt(at, "its HTML is longer than 1 MB");
  try {
    const convert = (): string => toMarkdown(html);
    const markdown = isShortText(html) ? convert() : withinTime(MAX_TEXT_SECONDS * 1000, convert);
    return markdown ?? refuseAt(at, `its HTML takes over ${MAX_TEXT_SECONDS} s to convert`);
  } catch (error) {
    if (error instanceof RangeError) refuseAt(at, "its HTML is nested too deeply");
    throw error;
  }
}
