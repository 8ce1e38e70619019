import { LRUCache } from "lru-cache";
import { MAX_WORD_CHARACTERS } from "@/lib/platform/limits";
import { letOthersRun, WORDS_BETWEEN_PAUSES } from "@/lib/platform/process/pacing";
import { textUpTo } from "@/lib/platform/validation";

const STANDS_ALONE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Extended_Pictographic}]`;
const WORD = new RegExp(
  String.raw`${STANDS_ALONE}|(?:(?!${STANDS_ALONE})[\p{L}\p{M}\p{N}])+`,
  "gu",
);

/**
 * Case, width, punctuation and invisible characters are dropped, so they hide nothing. In a script without
 * spaces each character is a word.
 */
function* wordsIn(text: string): Generator<string> {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, "");
  for (const [word] of plain.matchAll(WORD)) yield word;
}

/** A word or a phrase to look for. */
export const wordSchema = textUpTo(MAX_WORD_CHARACTERS).refine(
  (word) => !wordsIn(word).next().done,
  "must have a letter, a digit or an emoji",
);

/** The listed phrases that end here, and the words with which others go on. */
interface Branch {
  phrases: string[];
  next: Map<string, Branch>;
}

/** By list. A tree's size follows its list's, and the longest list of the review rules fits. */
const trees = new LRUCache<string, Promise<Branch>>({
  maxSize: 500_000,
  sizeCalculation: (_tree, list) => list.length,
});

function treeOf(listed: string[]): Promise<Branch> {
  const list = JSON.stringify(listed);
  const tree = trees.get(list) ?? buildTree(listed);
  trees.set(list, tree);
  return tree;
}

async function buildTree(listed: string[]): Promise<Branch> {
  const root: Branch = { phrases: [], next: new Map() };
  for (const phrase of listed) {
    await letOthersRun();
    let branch = root;
    for (const word of wordsIn(phrase)) {
      const next = branch.next.get(word) ?? { phrases: [], next: new Map() };
      branch.next.set(word, next);
      branch = next;
    }
    branch.phrases.push(phrase);
  }
  return root;
}

/** Reads the texts once, as if they were one, however long the list is. */
export async function findWords(listed: string[], texts: string[]): Promise<string[]> {
  const root = await treeOf(listed);
  const reached = new Set<Branch>();
  let begun = [root];
  let count = 0;
  for (const text of texts) {
    await letOthersRun();
    for (const word of wordsIn(text)) {
      if (++count % WORDS_BETWEEN_PAUSES === 0) await letOthersRun();
      const further: Branch[] = [root];
      for (const { next } of begun) {
        const branch = next.get(word);
        if (branch) further.push(branch);
        if (branch?.phrases.length) reached.add(branch);
      }
      begun = further;
    }
  }
  const found = new Set([...reached].flatMap(({ phrases }) => phrases));
  return listed.filter((phrase) => found.has(phrase));
}
