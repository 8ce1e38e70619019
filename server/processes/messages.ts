// What a supervisor and its processes tell each other.
import type { Worker } from "node:cluster";
import type { Socket } from "node:net";
import type { MetricObjectWithValues, MetricValue } from "prom-client";

/** A process inherits the file that it shares with its siblings under this number, after its channel for messages. */
export const MARKS_FILE = 4;

export type Measurements = MetricObjectWithValues<MetricValue<string>>[];

/** "take" comes with a connection. */
export type Order = "take" | "ping" | "measure";

export type Report =
  | { is: "serving" | "taken" | "alive" | "leaving" }
  | { is: "measured"; measurements: Measurements };

/** An order fails only if the process has ended, which the supervisor learns anyway. */
export function tell(worker: Worker, order: Order, connection?: Socket): void {
  worker.send(order, connection, { keepOpen: true }, () => undefined);
}

export function onReport(worker: Worker, wanted: Report["is"], act: () => void): void {
  worker.on("message", ({ is }: Report) => is === wanted && act());
}
