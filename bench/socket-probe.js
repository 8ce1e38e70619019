// Loaded into a server whose memory is measured. On SIGUSR2 it collects its garbage, and says what is left.
import process from "node:process";
import { setTimeout } from "node:timers";

process.on("SIGUSR2", () => {
  globalThis.gc?.({ type: "major", flavor: "last-resort" });
  // Freed pages go back to the system a moment later.
  setTimeout(() => {
    const { rss, heapUsed, external } = process.memoryUsage();
    process.stdout.write(`memory ${rss} ${heapUsed + external}\n`);
  }, 2000);
});
