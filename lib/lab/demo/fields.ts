// The parts that the demo's records are made of, before they are parsed.
import type { RecordInput } from "@/lib/transfer/records/record";
import { altOf, type Picture } from "./art/pictures";
import { CAST, type Handle } from "./authors";
import type { Random } from "./random";

export const DEMO_SOURCE = "demo";

/** A post's `likes` says how many like records to make for it. Without it, chance decides. */
export type Fields = RecordInput & { likes?: number };

export interface Generating {
  random: Random;
  now: number;
}

export const dateOf = (time: number): string => new Date(time).toISOString();

export const mediaOf = (pictures: Picture[], author: Handle): { file: string; alt: string }[] =>
  pictures.map((file) => ({ file, alt: altOf(file, CAST[author].locale) }));

/** The Markdown that the composer writes for a quote. */
export function quoteOf({ ref, author }: { ref: string; author: string }, text: string): string {
  const credit = `[@${author.replaceAll("_", "\\_")}](/p/ref:${ref}):`;
  return `${`${credit}\n\n${text}`.replace(/^/gm, "> ")}\n\n`;
}
