import type { Target } from "../report";
import type { Result } from "./load";

const whole = (number: number): string => Math.round(number).toLocaleString("en");

/** `wanted` is the least ratio of the two rates. */
export function rateTarget(name: string, ours: Result, baseline: Result, wanted: number): Target {
  const show = (ratio: number): string =>
    wanted > 1
      ? `${ratio < 10 ? ratio.toFixed(2) : whole(ratio)} times`
      : `${Number((100 * ratio).toFixed(1))}%`;
  const ratio = ours.rate / baseline.rate;
  return {
    name,
    wanted: `at least ${show(wanted)}`,
    measured: `${show(ratio)} (${whole(ours.rate)} and ${whole(baseline.rate)} a second)`,
    isMet: ratio >= wanted,
  };
}

/** `wanted` is the greatest ratio of the two times. */
export function timeTarget(name: string, ours: number, baseline: number, wanted: number): Target {
  const both = `${ours.toFixed(2)} and ${baseline.toFixed(2)} ms`;
  return {
    name,
    wanted: `at most ${wanted} times`,
    measured: `${(ours / baseline).toFixed(2)} times (${both})`,
    isMet: ours / baseline <= wanted,
  };
}

export function timeTargets(name: string, ours: Result, baseline: Result, most: number): Target[] {
  return (["p50", "p99"] as const).map((figure) =>
    timeTarget(`${name}, ${figure}`, ours[figure], baseline[figure], most),
  );
}
