// The one way in which text is cut into words: for the index, for a query, and for highlighting.
import SIMPLIFIED from "opencc-js/dict/TSCharacters";
import { stemmer } from "stemmer";
import { UNSPACED } from "@/lib/content/markdown/scripts";
import { plainSpelling } from "@/lib/content/markdown/spelling";

export interface Word {
  /** What all its spellings and inflections share. It has no quote, colon or backslash, so it needs no escaping. */
  lexeme: string;
  /** As it was written, in lower case. */
  spelling: string;
  start: number;
  end: number;
  /** A character that ends a run without spaces. Any other is paired with the one after it. */
  isLone: boolean;
}

const CHARACTER = String.raw`(?![\p{P}\p{Nd}\p{M}\p{Sc}])[${UNSPACED}][\p{M}ﾞﾟ]{0,8}`;
const EMOJI = String.raw`\p{RI}{2}|(?![©®™])\p{Extended_Pictographic}`;
/** Such as C++ and F#. */
const LANGUAGE = String.raw`[a-zA-Z](?:\+\+|#)(?![a-zA-Z])`;
const LETTER = String.raw`(?![${UNSPACED}\p{Nd}])[\p{L}\p{N}]`;
/** The joiners and the soft hyphen stand inside words. */
const LETTERS = String.raw`${LETTER}(?:[\u200c\u200d\u00ad]?${LETTER}|\p{M})*`;
const WORD = new RegExp(
  String.raw`(${CHARACTER})(?=(${CHARACTER})?)|\p{Nd}+|${EMOJI}|${LANGUAGE}|${LETTERS}`,
  "gu",
);
const MAX_WORD_CHARACTERS = 64;

/** From OpenCC, whose entries are a traditional character, a space, and its simplified forms. */
const SIMPLER = new Map(
  SIMPLIFIED.split("|").map((entry) => entry.split(" ", 2) as [string, string]),
);

/** Where there are no spaces, each character starts a word of two. English words are stemmed. */
export function* wordsOf(text: string): Generator<Word> {
  for (const { 0: match, 1: character, 2: next = "", index: start } of text.matchAll(WORD)) {
    // Only its start is kept, and folding all of a very long word would take long.
    const spelling = shortened(match + next)
      .toLowerCase()
      .normalize("NFC");
    const lexeme = lexemeOf(spelling);
    const end = start + match.length + next.length;
    if (lexeme) yield { lexeme, spelling, start, end, isLone: Boolean(character) && !next };
  }
}

function shortened(word: string): string {
  if (word.length <= MAX_WORD_CHARACTERS) return word;
  return [...word.slice(0, 2 * MAX_WORD_CHARACTERS)].slice(0, MAX_WORD_CHARACTERS).join("");
}

const simplified = (text: string): string =>
  text.replace(/\p{sc=Han}/gu, (it) => SIMPLER.get(it) ?? it);

function lexemeOf(spelling: string): string {
  // Most words, for which the rest would change nothing.
  if (/^[a-z]+$/.test(spelling)) return stemmer(spelling);
  if (/^[\u4e00-\u9fff]+$/.test(spelling)) return simplified(spelling);
  if (/^[a-z][+#]|^(\p{Extended_Pictographic}|\p{RI})+$/u.test(spelling)) return spelling;

  const plain = shortened(plainSpelling(spelling).replace(/[^\p{L}\p{N}\p{M}]/gu, ""));
  return /^[a-z]+$/.test(plain) ? stemmer(plain) : simplified(plain);
}
