import { SingleBar } from "cli-progress";
import type { Progress } from "@/lib/transfer/import/import-records";

export interface ProgressBar {
  report(progress: Progress): void;
  stop(): void;
}

/** Draws on stderr. If stderr is not a terminal, prints a line every few seconds, and none while reading. */
export function progressBar(label: string): ProgressBar {
  const bar = new SingleBar({
    stream: process.stderr,
    noTTYOutput: true,
    notTTYSchedule: 5000,
    format: ({ barsize = 30 }, { progress, value, total }, { stage }: Progress) => {
      if (stage === "reading") return `${label}: read ${value} records`;
      const filled = "#".repeat(Math.round(progress * barsize)).padEnd(barsize, ".");
      return `${stage === "fetching" ? "Fetching" : label} [${filled}] ${Math.floor(progress * 100)}% ${value}/${total}`;
    },
    barsize: 30,
  });

  return {
    report(progress) {
      if (progress.stage === "fetching" && progress.total === 0) return;
      if (progress.stage === "reading" && !process.stderr.isTTY) return;
      const total = progress.stage === "reading" ? Number.MAX_SAFE_INTEGER : progress.total;
      if (!bar.isActive) bar.start(total, progress.done, progress);
      bar.setTotal(total);
      bar.update(progress.done, progress);
    },
    stop: () => bar.stop(),
  };
}
