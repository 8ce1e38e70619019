export const ERROR_CODES = [
  "invalid_request",
  "invalid_cursor",
  "unauthenticated",
  "forbidden",
  "not_found",
  "conflict",
  "pin_expired",
  "too_large",
  "rate_limited",
  "unavailable",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** An expected error, whose message is meant for the user or API client. Any other error is a bug. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  readonly retryAfterSeconds: number | undefined;
  /** One word for the cause, where the code is too broad for a page to explain it. */
  readonly detail: string | undefined;
  /** `Set-Cookie` values. An error response carries no other cookie that its route has set. */
  readonly cookies: string[] | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    {
      retryAfter,
      detail,
      cookies,
    }: { retryAfter?: number; detail?: string; cookies?: string[] } = {},
  ) {
    super(message);
    this.retryAfterSeconds = retryAfter;
    this.detail = detail;
    this.cookies = cookies;
  }
}

/** Compares the name, because Next bundles its own copy of the class and `instanceof` fails between copies. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

/** The field that a refusal names: "limit" for "limit: must be …", and "words" for "words.3: …". */
export function fieldOf({ message }: Refusal): string | undefined {
  return /^(\w+)[\w.]*: /.exec(message)?.[1];
}

/** Returns `value`, or refuses with "No such …". */
export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Refusal("not_found", `No such ${what}.`);
  return value;
}

/** The innermost cause: Drizzle wraps each of the driver's errors in one that quotes the query. */
export function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

/** The `code` of a system error, or the SQLSTATE of a Postgres one. */
export function codeOf(error: unknown): string | undefined {
  const cause = rootCause(error);
  return cause instanceof Error && "code" in cause ? String(cause.code) : undefined;
}

export const isUniqueViolation = (error: unknown): boolean => codeOf(error) === "23505";

export const isMissingReference = (error: unknown): boolean => codeOf(error) === "23503";

/** Whether a disk is full or a quota is used up. Node 20 knows the quota error only by its number. */
export const isOutOfRoom = (error: unknown): boolean =>
  /^(ENOSPC|EDQUOT|Unknown system error -122)$/.test(codeOf(error) ?? "");

// SQLSTATE classes 08, 53 and 57P: no connection, out of resources, and shutting down or starting.
// 25P03 is the timeout of an idle transaction.
const OUTAGE_CODE = /^(ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|ENET|EHOST|EAI_|08|53|57P|25P03)/;
// The connection errors that `pg` raises without a code, and a missing socket file.
const OUTAGE_MESSAGE =
  /^(Connection terminated|connect ENOENT|timeout exceeded when trying to connect)|not queryable/;

// A Citus coordinator that has lost a worker may raise an internal or I/O error, in many wordings, from one of these source files.
const LOST_WORKER = /^(XX000|58030) (remote_commands|remote_transaction|multi_copy)\.c$/;

export function isDatabaseOutage(error: unknown): boolean {
  const [code = "", cause] = [codeOf(error), rootCause(error)];
  const file = cause instanceof Error && "file" in cause ? String(cause.file) : "";
  return (
    OUTAGE_CODE.test(code) ||
    OUTAGE_MESSAGE.test(messageOf(cause)) ||
    LOST_WORKER.test(`${code} ${file}`)
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
