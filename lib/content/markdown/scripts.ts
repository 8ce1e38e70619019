// Groups of Unicode's scripts, to be used inside the brackets of a regular expression.

const scripts = (...names: string[]): string => names.map((it) => `\\p{sc=${it}}`).join("");

/** Words are not set apart by spaces. Korean has spaces, but joins its particles to whatever precedes them. */
export const UNSPACED = `${scripts("Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar")}ーｰ`;

const RIGHT_TO_LEFT = scripts(
  ...["Arabic", "Hebrew", "Syriac", "Thaana", "Nko", "Samaritan", "Mandaic"],
  ...["Adlam", "Hanifi_Rohingya", "Yezidi", "Mende_Kikakui"],
);
export const RTL_LETTER = new RegExp(`[${RIGHT_TO_LEFT}]`, "u");

/** That of a text's first letter. A mention or an address counts only if there is nothing else. */
export function directionOf(text: string): "ltr" | "rtl" | undefined {
  const [letter] =
    /\p{L}/u.exec(text.replace(/@[\w.@-]+|https?:\/\/\S+/g, "")) ?? /\p{L}/u.exec(text) ?? [];
  return letter === undefined ? undefined : RTL_LETTER.test(letter) ? "rtl" : "ltr";
}
