import cldr from "emojibase-data/en/shortcodes/cldr.json";
import github from "emojibase-data/en/shortcodes/github.json";
import iamcal from "emojibase-data/en/shortcodes/iamcal.json";
import joypixels from "emojibase-data/en/shortcodes/joypixels.json";

/** Discourse's names come from all these lists. Where two disagree, the later one holds. */
const CODES = new Map(
  [cldr, iamcal, joypixels, github].flatMap((list) =>
    Object.entries<string | string[]>(list).flatMap(([code, names]) =>
      [names].flat().map((name) => [name, code] as const),
    ),
  ),
);
const AS_PICTURE = 0xfe0f;
/** ":t2:" is the lightest skin tone, and ":t6:" the darkest. */
const TONE_ZERO = 0x1f3f9;

/** The character for ":name:" or ":name:t3:". A forum's own emoji has none. */
export function emojiFor(written: string): string | undefined {
  const [, name = "", tone] = /^:([\w+-]+):(?:t([2-6]):)?$/.exec(written) ?? [];
  const [first, ...rest] =
    CODES.get(name)
      ?.split("-")
      .map((hex) => parseInt(hex, 16)) ?? [];
  if (first === undefined) return undefined;
  if (tone)
    return String.fromCodePoint(
      first,
      TONE_ZERO + Number(tone),
      ...rest.slice(Number(rest[0] === AS_PICTURE)),
    );
  const plain = String.fromCodePoint(first, ...rest);
  return rest.length === 0 && !/\p{Emoji_Presentation}/u.test(plain)
    ? plain + String.fromCodePoint(AS_PICTURE)
    : plain;
}
