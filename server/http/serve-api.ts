import type { IncomingMessage, ServerResponse } from "node:http";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { errorResponse } from "@/lib/http/errors";
import type { Handler } from "@/lib/http/exchange";
import { API_PREFIX } from "@/lib/http/router";
import { SHARED } from "@/lib/http/shared";
import { THROTTLES } from "@/lib/http/throttle";
import { noteChange } from "@/lib/platform/changes";
import { isRead, type Answer } from "./answer";
import { peekAtHeaders, send, toAnswer, toRequest } from "./node-adapter";
import { findShared, makeShared, mayShare } from "./visitor-cache";

type Made = Answer | Response;

/** Browsers send these all the time, and they change no shared answer by themselves. */
const SENT_BY_READERS = new RegExp(`^${API_PREFIX}/(views|preview|dog-ears)\\b`);

export async function serveApi(
  api: Handler,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const make = async (): Promise<Made> => toAnswer(await api(toRequest(request)));
  const answer = await (mayShare(request) ? share(request, make) : make());
  // Before the writer hears of it. A write that failed may still have been committed.
  const wasRefused = answer.status >= 400 && answer.status < 500;
  if (!isRead(request) && !wasRefused && !SENT_BY_READERS.test(request.url ?? "")) noteChange();
  await send(answer, response);
}

async function share(request: IncomingMessage, make: () => Promise<Made>): Promise<Made> {
  const key = request.url ?? "";
  const coming = findShared(key);
  if (!coming) return makeShared(key, make, pickShared);
  const shared = await coming;
  if (!shared) return make();
  return THROTTLES.reading(ANONYMOUS, peekAtHeaders(request)).then(
    () => shared,
    (error: unknown) => toAnswer(errorResponse(error)),
  );
}

function pickShared(made: Made): Answer | undefined {
  return made instanceof Response || made.headers["cache-control"] !== SHARED ? undefined : made;
}
