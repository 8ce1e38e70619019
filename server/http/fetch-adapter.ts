import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream as NodeStream } from "node:stream/web";
import type { Handler } from "@/lib/http/router";
import { codeOf } from "@/lib/platform/errors";

/** Answers one of Node's requests with a `Request -> Response` function. */
export async function answerWith(
  handler: Handler,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  await sendResponse(await handler(toRequest(incoming)), outgoing);
}

export async function sendResponse(response: Response, outgoing: ServerResponse): Promise<void> {
  for (const [name, value] of response.headers) outgoing.appendHeader(name, value);
  outgoing.statusCode = response.status;
  // Only a file states its length or its name, and may be too large to hold.
  if (
    response.body &&
    ["content-length", "content-disposition"].some((it) => response.headers.has(it))
  )
    await stream(response.body, outgoing);
  else outgoing.end(Buffer.from(await response.arrayBuffer()));

  // A body that was refused is read to its end and dropped. Closing the connection instead would
  // fail the client's upload before it sees the answer.
  outgoing.req.removeAllListeners("data").resume();
}

async function stream(body: ReadableStream, outgoing: ServerResponse): Promise<void> {
  if (outgoing.req.method === "HEAD") return body.cancel().then(() => void outgoing.end());
  try {
    await pipeline(Readable.fromWeb(body as NodeStream), outgoing);
  } catch (error) {
    // A video player hangs up whenever it has enough.
    if (!/^ERR_STREAM_(PREMATURE_CLOSE|UNABLE_TO_PIPE)$/.test(codeOf(error) ?? "")) throw error;
  }
}

export function headersOf(incoming: IncomingMessage): Headers {
  return new Headers(
    Object.entries(incoming.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]),
  );
}

function toRequest(incoming: IncomingMessage): Request {
  const { method = "GET", url = "/" } = incoming;
  const headers = headersOf(incoming);
  const hasBody = method !== "GET" && method !== "HEAD";
  const body = hasBody ? { body: Readable.toWeb(incoming) as ReadableStream, duplex: "half" } : {};
  return new Request(`http://dogear${url}`, { method, headers, ...body });
}
