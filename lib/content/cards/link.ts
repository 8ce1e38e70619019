import { decodeText } from "@/lib/content/markdown/excerpt";
import { MAX_URL_CHARACTERS } from "@/lib/platform/limits";

const BLOCKS_AND_ADDRESSES =
  /<(\/?)(?:blockquote|details)\b|<a href="(https?:\/\/[^"]*)" rel="[^"]*">(?:https?:\/\/|www\.)/gi;

/** The first address that is written out in a post, apart from what it quotes or folds away. */
export function linkForCard(html: string): string | undefined {
  let depth = 0;
  for (const [, slash, href] of html.matchAll(BLOCKS_AND_ADDRESSES)) {
    if (href === undefined) depth += slash ? -1 : 1;
    else if (depth === 0 && href.length <= MAX_URL_CHARACTERS && URL.canParse(decodeText(href)))
      return decodeText(href);
  }
  return undefined;
}
