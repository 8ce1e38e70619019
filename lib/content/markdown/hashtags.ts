import { z } from "zod";
import { MAX_TAG_CHARACTERS, MAX_TAGS } from "@/lib/platform/limits";
import { splitTexts, tokenOf, type Env, type Markdown, type Token } from "./parser";
import { UNSPACED } from "./scripts";
import { plainSpelling } from "./spelling";

const LETTERS = String.raw`\p{L}\p{M}\p{N}_`;
/** These stand inside words: the two joiners, middle dots, wave dashes, and Hebrew's and Tibetan's own signs. */
const LINKING = String.raw`\p{Join_Control}·・〜～־׳״་`;
const SIGN = "[#＃]";
const PART = `[${LETTERS}${LINKING}]`;
/** A tag needs a letter, since "#12" is a number. */
const NAME = String.raw`(?=${PART}{0,${MAX_TAG_CHARACTERS}}\p{L})(?=[${LETTERS}])${PART}{1,${MAX_TAG_CHARACTERS}}(?<=[${LETTERS}])`;
/** Chinese has no spaces, so "#话题#" may follow any character that is not part of a Latin word. */
const CLOSED = String.raw`(?<![\w&/#＃])${SIGN}${NAME}${SIGN}`;
const OPEN = String.raw`(?:(?<![${LETTERS}&/#＃])|(?<=[${UNSPACED}]))${SIGN}${NAME}(?![${LINKING}]?[${LETTERS}])`;
const TAG = new RegExp(`(${CLOSED}|${OPEN})`, "u");
const WHOLE_TAG = new RegExp(`^${PART}+$`, "u");

/** A tag as it stands in an address, and as a page shows it. */
export const labelOf = (written: string): string =>
  written
    .replaceAll("～", "〜")
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(new RegExp(`[^${LETTERS}${LINKING}]`, "gu"), "");

/** The name of a tag's list, which all its spellings share. */
export const nameOfTag = (written: string): string =>
  plainSpelling(labelOf(written)).replaceAll(new RegExp(`[^${LETTERS}]`, "gu"), "");

export const tagSchema = z
  .string()
  .refine((tag) => WHOLE_TAG.test(tag), "must be letters, digits or underscores")
  .transform(nameOfTag);

/** Another site's tag as a hashtag, which has only letters, digits and underscores. Empty if it has none. */
export function hashtagFor(tag: string): string {
  const words = tag
    .replaceAll("+", "p")
    .replaceAll("#", "sharp")
    .replace(/^\./, "dot")
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words ? `#${words.join("_")}` : "";
}

export const pathOfTag = (label: string): string => `/tags/${encodeURIComponent(label)}`;

/** Turns the tags in a post's text into links, and gathers their names in `env.tags`. */
export function hashtags(markdown: Markdown): void {
  // This rule runs before the text is joined, so that an escaped "\#" is still a token of its own.
  markdown.core.ruler.before("text_join", "hashtags", (state) => {
    const { tags } = state.env as unknown as Env;
    const tokenFor = (content: string, index: number): Token => {
      const name = index % 2 === 1 ? nameOfTag(content) : "";
      // Unicode normalisation can turn one character into eighteen.
      const isTooLong = [...name].length > 2 * MAX_TAG_CHARACTERS;
      if (!name || isTooLong || (tags.size === MAX_TAGS && !tags.has(name)))
        return tokenOf(state, "text", { content });
      tags.add(name);
      const link = `<a class="tag" href="${pathOfTag(labelOf(content))}">${content}</a>`;
      return tokenOf(state, "html_inline", { content: link, info: content });
    };
    splitTexts(state, (text) => (/[#＃]/.test(text) ? text.split(TAG).map(tokenFor) : undefined));
  });
}
