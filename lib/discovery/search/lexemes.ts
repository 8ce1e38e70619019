// How words and facts are written in the index, and so in its queries.
import { hash } from "node:crypto";
import type { Id } from "@/lib/platform/ids/id";
import type { Word } from "./words";

type Fact = "thread" | "forum" | "author";

/** Says where a post is, or whose. Every post has these, so they are short. No word has a colon. */
export const factLexeme = (fact: Fact, id: Id): string =>
  `'${fact.charAt(0)}:${BigInt(id).toString(36)}'`;

/** A post that was indexed by an earlier release has the fact spelled out. */
const hasFact = (fact: Fact, id: Id): string => `(${factLexeme(fact, id)} | '${fact}:${id}')`;

export const inThread = (id: Id): string => hasFact("thread", id);
export const inForum = (id: Id): string => hasFact("forum", id);
export const byAuthor = (id: Id): string => hasFact("author", id);
export const WITH_MEDIA = "'has:media'";

/** Stands for a title that has these words and no others. */
export const wholeTitle = (words: Word[]): string =>
  `'title:${hash("sha1", words.map(({ lexeme }) => lexeme).join(" ")).slice(0, 12)}'`;

/** One lexeme says both what a word is and how it was spelled: "bike", "bike~s", "cafe~café". */
export function spelled({ lexeme, spelling }: Word): string {
  if (spelling === lexeme) return `'${lexeme}'`;
  return `'${lexeme}~${spelling.startsWith(lexeme) ? spelling.slice(lexeme.length) : spelling}'`;
}

/** Matches the word in any spelling or, as a prefix, any word that starts with it. */
export function inAnySpelling(word: Word, isPrefix: boolean): string {
  const stems = [...new Set([word.lexeme, lexemeBeforeUpgrade(word)])];
  if (isPrefix) return `(${stems.map((it) => `'${it}':*`).join(" | ")})`;
  return `(${stems.map((it) => `'${it}'`).join(" | ")} | '${word.lexeme}~':*)`;
}

/** Until a post has been indexed anew, it has words such as "łodz" and "電腦", which lost only their accents. */
function lexemeBeforeUpgrade({ lexeme, spelling }: Word): string {
  const unaccented = spelling
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
  return /^[\p{L}\p{M}]+$/u.test(unaccented) && /[^a-zA-Z]/.test(unaccented) ? unaccented : lexeme;
}
