import { ENGLISH } from "@/lib/lab/demo/text/english";
import { seededRandom } from "@/lib/lab/demo/random";
import { writerFor } from "@/lib/lab/demo/text/writer";

export const WRITES = ["posts", "ties", "backdated", "deletions", "likes"] as const;
export type WriteKind = (typeof WRITES)[number];

export interface Recipe {
  seed: number;
  seconds: number;
  /** How many writes of each kind to make per second. */
  rates: Record<WriteKind, number>;
  tieSize: number;
}

export interface Write {
  kind: WriteKind;
  /** Milliseconds from the start. */
  at: number;
  bodies: string[];
  /** From 0 up to 1. It picks the date of a backdated post, or the post to delete or like. */
  choice: number;
}

const CHOICES = 1_000_000;

/** The same recipe always gives the same writes, in the order of their times. */
export function* planTraffic({ seed, seconds, rates, tieSize }: Recipe): Generator<Write> {
  const random = seededRandom(seed);
  const writer = writerFor(ENGLISH, ENGLISH.topics[0], random);
  const sizes: Record<WriteKind, number> = {
    posts: 1,
    ties: tieSize,
    backdated: 1,
    deletions: 0,
    likes: 0,
  };

  for (let second = 0; second < seconds; second++) {
    const writes = WRITES.flatMap((kind) => {
      const length = Math.round(rates[kind] * (second + 1)) - Math.round(rates[kind] * second);
      return Array.from({ length }, () => ({
        kind,
        at: second * 1000 + random.below(1000),
        bodies: Array.from({ length: sizes[kind] }, writer.post),
        choice: random.below(CHOICES) / CHOICES,
      }));
    });
    yield* writes.sort((a, b) => a.at - b.at);
  }
}
