// What a query asks for. A term is words that must follow one another.
import { MAX_QUERY_CHARACTERS, MAX_QUERY_TERMS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";
import { inAnySpelling, spelled, wholeTitle } from "./lexemes";
import { wordsOf, type Word } from "./words";

export type Term = Word[];

export interface Query {
  /** A post must have one term of each group. */
  wanted: Term[][];
  /** It must have none of these. */
  unwanted: Term[];
  /** The lexeme of a title that says just what the query says. */
  asTitle: string;
}

/** Languages differ in which of these opens a quotation, and which closes it. */
const QUOTES = '"＂“”„‟«»「」『』';
/** A minus before a number is its sign. */
const EXCLUDING = String.raw`(?<!\S)-(?![-\d\s]|$)`;
/** What stands in quotes, or else between spaces, commas or Chinese punctuation. */
const TERM = new RegExp(
  String.raw`(${EXCLUDING})?(?:[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]|[^\s${QUOTES},;，。、；：！？（）《》【】]+)`,
  "g",
);

export const querySchema = textUpTo(MAX_QUERY_CHARACTERS)
  .transform(parseQuery)
  .refine(
    ({ wanted }) => wanted.length > 0,
    "must have a letter or a digit, or an emoji, to look for",
  )
  .refine(
    ({ wanted, unwanted }) => wanted.flat().length + unwanted.length <= MAX_QUERY_TERMS,
    `must have at most ${MAX_QUERY_TERMS} terms`,
  )
  .describe(
    'Words that must all be in a post. "A phrase" goes in quotes, `or` joins choices, and -word leaves out.',
  );

/** The terms to mark in a post. */
export const termsSchema = querySchema.transform(({ wanted }) => wanted.flat());

/** The query that looks for the words which this one leaves out, as someone who types "rm -rf" wants. */
export const withoutExclusions = (text: string): string =>
  text.replace(new RegExp(EXCLUDING, "g"), "");

function parseQuery(text: string): Query {
  const parts = [...text.matchAll(TERM)]
    .map(([whole, minus, quoted]) => ({
      term: withoutRepeatedEnd([...wordsOf(quoted ?? whole)]),
      isUnwanted: minus !== undefined,
      isOr: whole.toLowerCase() === "or",
    }))
    .filter(({ term }) => term.length > 0);

  const wanted: Term[][] = [];
  const positive = parts.filter(({ isUnwanted }) => !isUnwanted);
  let isChoice = false;
  for (const [at, { term, isOr }] of positive.entries()) {
    const joins: boolean = isOr && !isChoice && at > 0 && at < positive.length - 1;
    if (isChoice) wanted.at(-1)?.push(term);
    else if (!joins) wanted.push([term]);
    isChoice = joins;
  }
  const unwanted = parts.flatMap(({ term, isUnwanted }) => (isUnwanted ? [term] : []));
  return { wanted, unwanted, asTitle: wholeTitle([...wordsOf(text)]) };
}

/** In a post the run may go on, and the pair before it has the last character anyway. */
function withoutRepeatedEnd(words: Word[]): Term {
  const [before, last] = [words.at(-2), words.at(-1)];
  return last?.isLone && before?.end === last.end ? words.slice(0, -1) : words;
}

/** A term that still ends in a lone character finds any word that starts with it. */
export const isPrefix = (term: Term, at: number): boolean =>
  at === term.length - 1 && term[at]?.isLone === true;

export function phraseOf(term: Term, { isExact = false } = {}): string {
  const lexemes = term.map((word, at) =>
    isExact && !isPrefix(term, at) ? spelled(word) : inAnySpelling(word, isPrefix(term, at)),
  );
  return `(${lexemes.join(" <-> ")})`;
}

/** A `tsquery` for the wanted terms. */
export const toTsquery = ({ wanted }: Query, options?: { isExact: boolean }): string =>
  wanted
    .map((group) => `(${group.map((term) => phraseOf(term, options)).join(" | ")})`)
    .join(" & ");
