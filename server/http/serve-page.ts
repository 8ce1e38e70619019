import type { IncomingMessage, ServerResponse } from "node:http";
import { parseCookies } from "better-auth/cookies";
import inject from "light-my-request";
import { throttlePage } from "@/app/_lib/throttle-page";
import { pageResponse } from "@/lib/http/server-timing";
import { localeOf } from "@/lib/platform/locale";
import { findMove } from "@/lib/records/old-urls";
import { isRead, type Answer } from "./answer";
import { peekAtHeaders, send, toAnswer } from "./node-adapter";
import { setPagePolicy, withHashedScripts } from "./page-policy";
import { findShared, makeShared, mayShare } from "./visitor-cache";

export interface Pages {
  render(request: IncomingMessage, response: ServerResponse): Promise<void>;
  dev: boolean;
}

/** The pages that depend on nothing but their URL and a visitor's language and theme. */
const SHARED_PAGES = /^\/((latest|trending|forums|(t|p|f|u|tags)\/[^/?]+)?)($|\?)/;

export async function servePage(
  pages: Pages,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { url = "/", headers } = request;
  const refusal = await throttlePage(peekAtHeaders(request));
  if (refusal) return send(await toAnswer(refusal), response);

  const isShared = !pages.dev && mayShare(request) && SHARED_PAGES.test(url) && !headers.rsc;
  if (!isShared) return renderPage(pages, request, response);

  const cookie = choicesOf(request);
  const key = `${url} ${cookie}`;
  const make = (): Promise<Answer> => record(pages, url, cookie);
  const coming = findShared(key) ?? makeShared(key, make, pickShared);
  await send((await coming) ?? (await make()), response);
}

const pickShared = (answer: Answer): Answer | undefined =>
  answer.status === 200 ? answer : undefined;

async function renderPage(
  { render, dev }: Pages,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  // While the database is down nothing has moved, and the page itself says what is wrong.
  const location = isRead(request) && (await findMove(request.url ?? "/").catch(() => undefined));
  if (location) return void response.writeHead(301, { location }).end();
  setPagePolicy(request, response, dev);
  return pageResponse().run(response, () => render(request, response));
}

function choicesOf(request: IncomingMessage): string {
  const theme = parseCookies(request.headers.cookie ?? "").get("theme");
  const chosen = theme === "light" || theme === "dark" ? theme : "auto";
  return `locale=${localeOf(peekAtHeaders(request))}; theme=${chosen}`;
}

/** Renders for a request of our own, so that nothing else that one visitor sent can reach another. */
async function record(pages: Pages, url: string, cookie: string): Promise<Answer> {
  const { statusCode, headers, rawPayload } = await inject(
    (request, response) =>
      void renderPage(pages, request, response).catch((error: Error) => response.destroy(error)),
    { url, headers: { cookie } },
  );
  const { date, connection, "transfer-encoding": encoding, ...kept } = headers;
  return withHashedScripts({ status: statusCode, headers: kept, body: rawPayload });
}
