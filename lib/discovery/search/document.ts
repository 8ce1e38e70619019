// A post as it is indexed.
import { startOf, textOf } from "@/lib/content/markdown/excerpt";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_SEARCH_DOCUMENT_BYTES, MAX_SEARCHED_CHARACTERS } from "@/lib/platform/limits";
import { letOthersRun, WORDS_BETWEEN_PAUSES } from "@/lib/platform/process/pacing";
import { factLexeme, spelled, wholeTitle, WITH_MEDIA } from "./lexemes";
import { wordsOf } from "./words";

/** Postgres has no higher position, so those of a long post start again from 1. */
const MAX_POSITION = 16_383;
/** Written again after such a restart, so that a phrase across it is found. */
const OVERLAP = 200;

/** Markup seldom takes more than this around the characters that are searched. */
export const MAX_SEARCHED_HTML = 10 * MAX_SEARCHED_CHARACTERS;

export const searchedText = (html: string): string =>
  textOf(startOf(html, MAX_SEARCHED_HTML))
    .slice(0, MAX_SEARCHED_CHARACTERS)
    .replace(/\p{Cs}$/u, "");

interface Indexed {
  authorId: Id;
  threadId: Id | null;
  forumId: Id | null;
  hasMedia: boolean;
  /** Of the thread that it opens. */
  title: string | null;
  pollOptions: string[] | null;
  html: string;
}

/** What Postgres stores for a word beside its letters, at most. */
const BYTES_PER_WORD = 10;

/** One character can stand for many letters, so the words end where their bytes would pass the limit. */
async function lexemesOf(texts: string[]): Promise<string[]> {
  const lexemes: string[] = [];
  let bytes = 0;
  for (const text of texts) {
    for (const word of wordsOf(text)) {
      const lexeme = spelled(word);
      bytes += Buffer.byteLength(lexeme) + BYTES_PER_WORD;
      if (bytes > MAX_SEARCH_DOCUMENT_BYTES) return lexemes;
      if (lexemes.push(lexeme) % WORDS_BETWEEN_PAUSES === 0) await letOthersRun();
    }
  }
  return lexemes;
}

function toTsvector(facts: (string | false | null)[], lexemes: string[]): string {
  const entries = facts.filter(Boolean);
  for (let from = 0; from < lexemes.length; from += MAX_POSITION - OVERLAP) {
    const part = lexemes.slice(from, from + MAX_POSITION);
    for (const [at, lexeme] of part.entries()) entries.push(`${lexeme}:${at + 1}`);
  }
  return entries.join(" ");
}

/** Gives the two `tsvector`s of the post's row in the index. */
export async function documentOf(post: Indexed): Promise<{ words: string; title: string | null }> {
  await letOthersRun();
  const { authorId, threadId, forumId, hasMedia, title, pollOptions, html } = post;
  const facts = [
    factLexeme("author", authorId),
    threadId && factLexeme("thread", threadId),
    forumId && factLexeme("forum", forumId),
    hasMedia && WITH_MEDIA,
  ];
  const lexemes = await lexemesOf([title ?? "", searchedText(html), ...(pollOptions ?? [])]);
  const ofTitle = [...wordsOf(title ?? "")];
  return {
    words: toTsvector(facts, lexemes),
    title: title === null ? null : toTsvector([wholeTitle(ofTitle)], ofTitle.map(spelled)),
  };
}
