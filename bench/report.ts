export interface Target {
  name: string;
  measured: string;
  wanted: string;
  isMet: boolean;
}

export function percentile(samples: number[], fraction: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.ceil(fraction * sorted.length) - 1] ?? NaN;
}

/** Gives the result, and the milliseconds that it took. */
export async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

/** In Markdown, ready for the docs. */
export function printTable(table: string[][]): void {
  const [header = [], ...body] = table;
  const widths = header.map((_, at) => Math.max(...table.map((row) => row[at]?.length ?? 0)));
  const rule = widths.map((width) => "-".repeat(width));
  for (const row of [header, rule, ...body]) {
    console.log(`| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`);
  }
  console.log();
}

/** Gives whether all are met. */
export function printTargets(targets: Target[]): boolean {
  printTable([
    ["Target", "Wanted", "Measured", ""],
    ...targets.map((it) => [it.name, it.wanted, it.measured, it.isMet ? "met" : "MISSED"]),
  ]);
  return targets.every((target) => target.isMet);
}
