import type { Random } from "./random";

const SPANS = 60;

/** Ascending times with busy spells, lulls and some growth, as a real site's are. */
export function timesBetween(from: number, to: number, count: number, random: Random): number[] {
  let mood = 0;
  const weights = Array.from({ length: SPANS }, (_, span) => {
    mood = 0.7 * mood + (random.below(100) - 50) / 100;
    return Math.exp(mood + span / SPANS) * (random.chance(0.07) ? 2 : 1);
  });
  const total = weights.reduce((sum, weight) => sum + weight);

  const times: number[] = [];
  const shareOfNext = (): number => (total * (times.length + random.below(900) / 1000)) / count;
  let [share, passed] = [shareOfNext(), 0];
  for (const [span, weight] of weights.entries()) {
    for (; times.length < count && share < passed + weight; share = shareOfNext())
      times.push(Math.floor(from + ((to - from) * (span + (share - passed) / weight)) / SPANS));
    passed += weight;
  }
  return times;
}
