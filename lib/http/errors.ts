import { isDatabaseOutage, isRefusal, type ErrorCode } from "@/lib/platform/errors";
import { log } from "@/lib/platform/process/log";
import { runtime } from "@/lib/platform/process/runtime";
import { reportFailure, reportSuccess, type Service } from "@/lib/platform/services/reports";

const STATUS_OF: Record<ErrorCode, number> = {
  invalid_request: 400,
  invalid_cursor: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  pin_expired: 410,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
};

const RETRY_AFTER_SECONDS = 2;

export function errorResponse(error: unknown): Response {
  if (isRefusal(error)) {
    const { code, message, detail } = error;
    const response = respond({ code, message, detail }, STATUS_OF[code], error.retryAfterSeconds);
    for (const cookie of error.cookies ?? []) response.headers.append("set-cookie", cookie);
    return response;
  }

  if (isDatabaseOutage(error)) {
    reportOutage(error);
    return respond(
      { code: "unavailable", message: "The database cannot be reached. Try again soon." },
      503,
    );
  }
  log.error({ err: error }, "A request failed");
  return respond({ code: "internal", message: "Something went wrong on the server." }, 500);
}

const REQUESTS: Service = { kind: "postgres", name: "requests" };
const QUIET_MS = 10_000;
let recovery: NodeJS.Timeout | undefined;

/** Logs an outage once, not for each request. The outage is over when no request has failed for a while. */
function reportOutage(error: unknown): void {
  // The watch has already reported a server that does not answer.
  if (runtime().watch?.isSilent()) return;
  reportFailure(REQUESTS, error);
  clearTimeout(recovery);
  recovery = setTimeout(reportSuccess, QUIET_MS, REQUESTS).unref();
}

function respond(
  error: { code: ErrorCode | "internal"; message: string; detail?: string },
  status: number,
  retryAfter = RETRY_AFTER_SECONDS,
): Response {
  const headers = new Headers({ "cache-control": "no-store" });
  if (status === 429 || status === 503) headers.set("retry-after", String(retryAfter));
  return Response.json({ error }, { status, headers });
}
