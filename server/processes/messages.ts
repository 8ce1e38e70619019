// What a supervisor and its processes tell each other.
import type { MetricObjectWithValues, MetricValue } from "prom-client";

/** A process inherits the file that it shares with its siblings under this number, after its channel for messages. */
export const MARKS_FILE = 4;

export type Measurements = MetricObjectWithValues<MetricValue<string>>[];

export type Order = "listen" | "measure";

export type Report =
  { is: "prepared" | "serving" } | { is: "measured"; measurements: Measurements };
