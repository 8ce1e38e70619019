const STANDS_ALONE = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Extended_Pictographic}]`;
const WORD = new RegExp(
  String.raw`${STANDS_ALONE}|(?:(?!${STANDS_ALONE})[\p{L}\p{M}\p{N}])+`,
  "gu",
);

/**
 * A text as its words, each between spaces. Case, width, punctuation and invisible characters are
 * gone, so they hide nothing. In a script without spaces each character is a word.
 */
export function spell(text: string): string {
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/\p{Default_Ignorable_Code_Point}/gu, "");
  return ` ${plain.match(WORD)?.join(" ") ?? ""} `;
}

export function findWords(listed: string[], text: string): string[] {
  if (listed.length === 0) return [];
  const spelt = spell(text);
  return listed.filter((word) => spelt.includes(spell(word)));
}
