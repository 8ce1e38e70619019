// One of several processes that serve a port. It takes requests only once it can answer them.
import { joinSiblings } from "@/lib/platform/process/siblings";
import { ownHealth } from "../http/serve-metrics";
import { MARKS_FILE, type Order, type Report } from "./messages";

export interface Supervisor {
  /** Resolves when this process may take the port. */
  awaitTurn(): Promise<void>;
  announce(): void;
}

/** If the supervisor has gone, this process is about to end, and nobody needs the report. */
const report = (message: Report): void => void process.send?.(message, () => undefined);

export function joinSupervisor(): Supervisor {
  joinSiblings(MARKS_FILE);
  const health = ownHealth();
  const on = (wanted: Order, act: () => unknown): void =>
    void process.on("message", (order) => order === wanted && act());

  on("measure", async () =>
    report({ is: "measured", measurements: await (await health.measure()).getMetricsAsJSON() }),
  );
  return {
    awaitTurn: () =>
      new Promise((resolve) => {
        on("listen", resolve);
        report({ is: "prepared" });
      }),
    announce: () => report({ is: "serving" }),
  };
}
