import cluster from "node:cluster";
import pino from "pino";
import { rootCause } from "../errors";
import { currentRequest } from "../requests/context";

/** JSON lines on stderr, which leaves stdout to a command's result. */
export const log = pino(
  {
    base: cluster.isWorker ? { pid: process.pid } : undefined,
    mixin: () => ({ request: currentRequest()?.id }),
    // Drizzle's wrapper quotes the query's parameters, which may be someone's post or password hash.
    serializers: { err: (error: unknown) => describe(rootCause(error)) },
  },
  pino.destination({ dest: 2, sync: true }),
);

function describe(error: unknown): unknown {
  return error instanceof Error ? error.stack || `${error.name}: ${error.message}` : error;
}

/** Sends console errors (from Next and better-auth) and unhandled rejections to the log, without query parameters. */
export function captureStrayErrors(): void {
  for (const level of ["error", "warn"] as const) {
    console[level] = (...parts: unknown[]) => {
      const words = parts.filter((part) => typeof part === "string").join(" ");
      const err = parts.find((part) => part instanceof Error);
      log[level]({ err }, words.replace(/\nparams: [^]*/, "").trim());
    };
  }
  process.on("unhandledRejection", (err) => log.error({ err }, "Work in the background failed"));
}
