// Calls the API of a running Dogear, as one account.
import { fetchPatiently } from "@/lib/platform/requests/fetch-patiently";
import { BadAnswer, printable } from "../fetch-answer";

export interface Client {
  /** They hold the account's credential. */
  headers: Headers;
  urlOf(path: string): URL;
  /** A `Blob` is sent as it is, and any other body as JSON. */
  send(method: string, path: string, body?: unknown): Promise<Response>;
  call<Answer>(method: string, path: string, body?: unknown): Promise<Answer>;
}

/** Once `stop` has fired, no call starts. A call in flight finishes, so its result can be cleaned up. */
export function clientFor(
  site: URL,
  credential: Record<string, string>,
  stop?: AbortSignal,
): Client {
  const headers = new Headers({ accept: "application/json", ...credential });
  const urlOf = (path: string): URL => new URL(`/api/v1${path}`, site);

  const send: Client["send"] = async (method, path, body) => {
    stop?.throwIfAborted();
    const url = urlOf(path);
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetchPatiently(new Request(url, { method, headers, body: sent }));
    const isJson = response.headers.get("content-type")?.includes("json");
    if (response.status === 204 || (response.ok && isJson)) return response;

    const answer = (await response.json().catch(() => null)) as {
      error?: { message?: string };
    } | null;
    const location = response.headers.get("location");
    const problem =
      answer?.error?.message ??
      (location ? `It redirects to ${location}` : "This is not a Dogear site.");
    const { status } = response;
    throw new BadAnswer(`${method} ${url} answered ${status}: ${printable(problem)}`, status);
  };

  async function call<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const response = await send(method, path, body);
    return (response.status === 204 ? undefined : await response.json()) as Answer;
  }
  return { headers, urlOf, send, call };
}
