// A character is what a person sees as one: a letter with its accents, or a family emoji.

const segmenter = new Intl.Segmenter();
/** Node 20 copies the whole text for each character that it finds, so a long text is read in pieces. */
const PIECE_LENGTH = 256;

/** Stops soon after it has counted past `enough`. */
export function countCharacters(text: string, enough = Infinity): number {
  let [count, last] = [0, ""];
  for (const [piece] of text.matchAll(new RegExp(`[^]{1,${PIECE_LENGTH}}`, "gu"))) {
    // The last character of a piece may go on in the next.
    const found = [...segmenter.segment(last + piece)];
    count += found.length - (last ? 1 : 0);
    last = found.at(-1)?.segment.slice(-PIECE_LENGTH) ?? "";
    if (count > enough) break;
  }
  return count;
}

/** One character can take any number of bytes. A short text gets more room for them than a long one. */
export const maxBytesFor = (characters: number): number =>
  Math.max(4 * characters, Math.min(16 * characters, 4000));
