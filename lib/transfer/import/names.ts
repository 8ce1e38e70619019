import { MAX_HANDLE_CHARACTERS, MAX_NAME_CHARACTERS } from "@/lib/platform/limits";
import type { Stranger } from "@/lib/transfer/records/record";

export interface Author {
  /** The handle to try first. Another is chosen if it is taken. */
  handle: string;
  stranger: Stranger;
}

/** `fallback` is the name if there is none, and the handle if the name has no Latin letter or digit. */
export function authorFrom(
  origin: string,
  given: string | undefined,
  fallback: string,
  handle = given,
): Author {
  const name = cut(storable(given ?? "").trim() || fallback, MAX_NAME_CHARACTERS);
  return {
    handle: handleFrom(handle ?? "") || handleFrom(fallback),
    stranger: { origin: storable(origin), name },
  };
}

export const withoutAccents = (text: string): string =>
  text.normalize("NFKD").replace(/\p{Mark}/gu, "");

function handleFrom(name: string): string {
  const words = withoutAccents(name).match(/\w+/g) ?? [];
  return words.join("_").slice(0, MAX_HANDLE_CHARACTERS);
}

export function cut(text: string, characters: number): string {
  return text.length <= characters
    ? text
    : [...text.slice(0, 2 * characters)].slice(0, characters).join("");
}

/** A site that cut a post in the middle of an emoji leaves half of one, which Postgres would refuse. */
export const storable = (text: string): string => text.replaceAll(/[\0\uD800-\uDFFF]/gu, "\uFFFD");

/** Another site's count of likes or the like. A score below nought, or anything that is no number, counts as none. */
export function countFrom(value: unknown): number | undefined {
  const count = Number(value);
  return Number.isInteger(count) && count > 0 && count < 2 ** 30 ? count : undefined;
}
