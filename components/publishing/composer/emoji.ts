// Unicode's emoji, with their names in the reader's language. They are fetched when they are first wanted.
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { CompactEmoji } from "emojibase";
import { useLocale, type Locale } from "next-intl";

export interface Emoji {
  unicode: string;
  label: string;
  /** As in `:smile:`. */
  code: string;
  group: number;
  /** All that it can be found by, in lower case. */
  words: string[];
  /** In each of the five skin tones, if it has them. */
  tones: string[];
}

/** Skin tones and hair styles by themselves. */
const PARTS_GROUP = 2;

const NAMES: Record<Locale, () => Promise<{ default: CompactEmoji[] }>> = {
  en: () => import("emojibase-data/en/compact.json"),
  "zh-CN": () => import("emojibase-data/zh/compact.json"),
};

async function loadEmoji(locale: Locale): Promise<Emoji[]> {
  const [named, { default: codesOf }] = await Promise.all([
    NAMES[locale](),
    import("emojibase-data/en/shortcodes/github.json"),
  ]);
  // Those without a code are too new for most fonts.
  const sorted = named.default.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
  return sorted.flatMap(
    ({ unicode, label, hexcode, group = PARTS_GROUP, tags = [], skins = [] }) => {
      const codes = [codesOf[hexcode] ?? []].flat();
      if (!codes[0] || group === PARTS_GROUP) return [];
      const tones = skins.length === 5 ? skins.map((it) => it.unicode) : [];
      return {
        unicode,
        label,
        code: codes[0],
        group,
        tones,
        words: [...codes, label.toLowerCase(), ...tags],
      };
    },
  );
}

export function useEmoji(isWanted = true): UseQueryResult<Emoji[]> {
  const locale = useLocale();
  return useQuery({
    queryKey: ["emoji", locale],
    queryFn: () => loadEmoji(locale),
    enabled: isWanted,
    staleTime: Infinity,
    structuralSharing: false,
  });
}

/** The best first: by its whole code, by the start of its code, and then by any of its words. */
export function findEmoji(all: Emoji[], typed: string): Emoji[] {
  const text = typed.trim().toLowerCase().replaceAll(":", "");
  const tests = [
    ({ code }: Emoji) => code === text,
    ({ code }: Emoji) => code.startsWith(text),
    ({ words }: Emoji) => words.includes(text),
    ({ words }: Emoji) => words.some((word) => word.includes(text)),
  ];
  return [...new Set(tests.flatMap((test) => all.filter(test)))];
}
