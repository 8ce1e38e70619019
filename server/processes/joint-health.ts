// The metrics of all of a supervisor's processes, as one set.
import type { Worker } from "node:cluster";
import { on } from "node:events";
import { AggregatorRegistry, Counter, Gauge } from "prom-client";
import { Refusal } from "@/lib/platform/errors";
import { refuseUnlessReady } from "@/lib/platform/process/readiness";
import type { Health } from "../http/serve-metrics";
import { tell, type Measurements, type Report } from "./messages";
import type { Processes } from "./supervise";

/** For a process that is slower than this, its last figures stand. */
const PATIENCE_MS = 5000;

export function jointHealth({ serving, restarts }: Processes): Health {
  const latest = new Map<Worker, Measurements>();
  /** What the processes that have ended had counted. Without it, a total would fall, which reads as a restart of all. */
  let retired: Measurements[] = [];

  async function ask(worker: Worker): Promise<void> {
    const reports = on(worker, "message", {
      signal: AbortSignal.timeout(PATIENCE_MS),
    }) as AsyncIterable<[Report]>;
    tell(worker, "measure");
    for await (const [report] of reports)
      if (report.is === "measured") return void latest.set(worker, report.measurements);
  }

  return {
    async measure() {
      await Promise.allSettled([...serving].map(ask));
      for (const [worker, measurements] of latest) {
        if (serving.has(worker)) continue;
        latest.delete(worker);
        retired = [
          await AggregatorRegistry.aggregate([
            ...retired,
            measurements.filter(isTotal),
          ]).getMetricsAsJSON(),
        ];
      }
      const registry = AggregatorRegistry.aggregate([...latest.values(), ...retired]);
      const registers = [registry];
      new Gauge({ name: "dogear_processes", help: "Processes that take requests.", registers }).set(
        serving.size,
      );
      new Counter({
        name: "dogear_process_restarts_total",
        help: "Processes that were started in the place of another.",
        registers,
      }).inc(restarts());
      return registry;
    },
    async refuseUnlessReady() {
      await refuseUnlessReady();
      if (serving.size === 0) throw new Refusal("unavailable", "No process takes requests.");
    },
  };
}

const isTotal = ({ type }: Measurements[number]): boolean =>
  ["counter", "histogram"].includes(String(type));
