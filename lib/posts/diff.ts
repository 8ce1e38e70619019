import { diffArrays } from "diff";
import { z } from "zod";

export const changeSchema = z.object({
  type: z.enum(["kept", "added", "removed"]),
  text: z.string(),
});
export type TextChange = z.output<typeof changeSchema>;

/** Past this many changed words a text counts as rewritten, which bounds the work. */
const MAX_CHANGED_WORDS = 1000;

/** Chinese and Japanese have no spaces, so there each character is a word. */
const WORD = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|\s+|./gsu;

export function changesBetween(before: string, after: string): TextChange[] {
  const [from, to] = [before.match(WORD) ?? [], after.match(WORD) ?? []];
  const parts = diffArrays(from, to, { maxEditLength: MAX_CHANGED_WORDS }) ?? [
    { value: from, removed: true, added: false },
    { value: to, removed: false, added: true },
  ];
  return parts.flatMap(({ value, added, removed }): TextChange[] => {
    const type = added ? "added" : removed ? "removed" : "kept";
    return value.length > 0 ? [{ type, text: value.join("") }] : [];
  });
}
