import type { Page } from "@/lib/lists/page";
import { Refusal, type ErrorCode } from "@/lib/platform/errors";

export type Params = Record<string, string | number | undefined>;

interface Options {
  /** A file is sent as it is, and anything else as JSON. */
  body?: unknown;
  params?: Params;
  idempotencyKey?: string;
  signal?: AbortSignal;
  /** Lets the request outlive the page. */
  keepalive?: boolean;
  /** "no-cache" also makes the server skip its own cache and replicas, which may be a moment behind. */
  cache?: "no-cache";
}

export function withParams(path: string, params: Params = {}): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${query}` : path;
}

/** Calls the API. Every failure is a `Refusal`. */
export async function api<Answer = void>(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  { body, params, idempotencyKey, cache, ...rest }: Options = {},
): Promise<Answer> {
  const isFile = body instanceof Blob;
  const headers = new Headers(isFile ? {} : { "content-type": "application/json" });
  if (idempotencyKey) {
    headers.set("idempotency-key", idempotencyKey);
    headers.set("idempotency-correction", "allow");
  }
  if (cache) headers.set("cache-control", cache);

  let response: Response;
  let answer: unknown;
  try {
    const init = { ...rest, method, headers, body: isFile ? body : JSON.stringify(body) };
    response = await fetch(withParams(`/api/v1${path}`, params), init);
    answer = response.status === 204 ? undefined : await response.json();
  } catch {
    throw new Refusal("unavailable", "The site cannot be reached.");
  }
  if (response.ok) return answer as Answer;
  throw refusalFrom(answer, response.headers.get("retry-after"));
}

/** Fetches one item of a list, as a page of size one. */
export async function loadItem<Value>(route: string, id: string): Promise<Value | undefined> {
  const [item] = (await api<Page<Value>>("GET", route, { params: { around: id, limit: 1 } })).items;
  return item?.id === id && item.state === "live" ? item.value : undefined;
}

export function refusalFrom(answer: unknown, retryAfter: string | null): Refusal {
  const { error } = Object(answer) as {
    error?: { code: ErrorCode; message: string; detail?: string };
  };
  return new Refusal(error?.code ?? "unavailable", error?.message ?? "The site did not answer.", {
    detail: error?.detail,
    retryAfter: Number(retryAfter) || undefined,
  });
}
