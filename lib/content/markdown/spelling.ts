import anyAscii from "any-ascii";

/** In these scripts people often leave the marks out. In others, such as Devanagari, a mark makes another word. */
const OPTIONAL_MARKS =
  /([\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{scx=Arabic}\p{sc=Hebrew}])\p{Mn}+/gu;
/** The tatweel only stretches an Arabic word. */
const UNWRITTEN = /[\p{Default_Ignorable_Code_Point}ـ]/gu;

/** Gives all the usual spellings of a word one form: "Łódź" and "lodz", or "Straße" and "STRASSE". */
export function plainSpelling(word: string): string {
  return word
    .normalize("NFKD")
    .replace(OPTIONAL_MARKS, "$1")
    .replace(UNWRITTEN, "")
    .replace(/(?![a-zA-Z])\p{sc=Latin}/gu, (letter) => anyAscii(letter))
    .toLowerCase()
    .replaceAll("ς", "σ")
    .normalize("NFC");
}
