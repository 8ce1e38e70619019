// One of several processes that serve a port. It is given connections only while it can answer them.
import type { Socket } from "node:net";
import { joinSiblings } from "@/lib/platform/process/siblings";
import { ownHealth } from "../http/serve-metrics";
import { MARKS_FILE, type Order, type Report } from "./messages";

/** If the supervisor has gone, this process is about to end, and nobody needs the report. */
export const report = (message: Report): void => void process.send?.(message, () => undefined);

export function joinSupervisor(take: (connection: Socket) => void): void {
  joinSiblings(MARKS_FILE);
  const health = ownHealth();
  const orders: Record<Order, (connection?: Socket) => unknown> = {
    take(connection) {
      if (connection) take(connection);
      report({ is: "taken" });
    },
    ping: () => report({ is: "alive" }),
    measure: async () =>
      report({ is: "measured", measurements: await (await health.measure()).getMetricsAsJSON() }),
  };
  process.on("message", (order, connection) => orders[order as Order](connection as Socket));
}
