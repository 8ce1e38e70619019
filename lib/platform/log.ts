import pino from "pino";
import { rootCause } from "./errors";

/** JSON lines on stderr, which leaves stdout to a command's result. */
export const log = pino(
  {
    base: undefined,
    // Drizzle's wrapper quotes the query's parameters, which may be someone's post or password hash.
    serializers: { err: (error: unknown) => describe(rootCause(error)) },
  },
  pino.destination({ dest: 2, sync: true }),
);

function describe(error: unknown): unknown {
  return error instanceof Error ? error.stack || `${error.name}: ${error.message}` : error;
}
