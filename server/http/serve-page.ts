import type { IncomingMessage, ServerResponse } from "node:http";
import { parseCookies } from "better-auth/cookies";
import inject, { type DispatchFunc, type Response as Recorded } from "light-my-request";
import { refusePage } from "@/app/_lib/refuse-page";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { THROTTLES } from "@/lib/http/throttle";
import { currentRequest } from "@/lib/platform/requests/context";
import { localeOf } from "@/lib/platform/requests/locale";
import { themeOf } from "@/lib/platform/requests/theme";
import type { Answer } from "./answer";
import { compressPage } from "./compress";
import { findDetour } from "./entrance";
import { inLane } from "./lanes";
import { peekAtHeaders, send, toAnswer } from "./node-adapter";
import { setPagePolicy, withHashedScripts } from "./page-policy";
import { findShared, isAskedAgain, makeShared, mayShare } from "./visitor-cache";

export interface Pages {
  render(request: IncomingMessage, response: ServerResponse): Promise<void>;
  dev: boolean;
}

/** The pages that depend on nothing but their URL and a visitor's language and theme. */
const SHARED_PAGES = /^\/((latest|trending|forums|threads|(t|p|f|u|tags)\/[^/?]+)?)($|\?)/;

export async function servePage(
  pages: Pages,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    await THROTTLES.pages(ANONYMOUS, peekAtHeaders(request));
    await shareOrRender(pages, request, response);
  } catch (error) {
    if (response.headersSent) throw error;
    await send(await toAnswer(refusePage(error, peekAtHeaders(request))), response);
  }
}

async function shareOrRender(
  pages: Pages,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { url = "/", headers } = request;
  const isShared = !pages.dev && mayShare(request) && SHARED_PAGES.test(url) && !headers.rsc;
  function render(): Promise<void> {
    compressPage(response);
    return inLane("pages", () => renderPage(pages, request, response));
  }
  if (!isShared) return render();

  const cookie = choicesOf(request);
  const key = `${url} ${cookie}`;
  const shared = findShared(key);
  // Recording a page costs more than sending it, and most of a crawler's pages are never asked for again.
  if (!shared && !isAskedAgain(key)) return render();

  const make = (): Promise<Answer> => inLane("pages", () => record(pages, url, cookie));
  await send((await (shared ?? makeShared(key, make, pickShared))) ?? (await make()), response);
}

const pickShared = (answer: Answer): Answer | undefined =>
  answer.status === 200 ? answer : undefined;

async function renderPage(
  { render, dev }: Pages,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  // If the database has been down for a second, this is what fails, before any rendering starts.
  const detour = await findDetour(request);
  if (detour) return void response.writeHead(detour.status, { location: detour.location }).end();
  setPagePolicy(request, response, dev);
  Object.assign(currentRequest() ?? {}, { page: response });
  return render(request, response);
}

function choicesOf(request: IncomingMessage): string {
  const theme = themeOf(parseCookies(request.headers.cookie ?? "").get("theme"));
  return `locale=${localeOf(peekAtHeaders(request))}; theme=${theme}`;
}

/** Renders a page for the cache from a synthetic request, so that no visitor's headers can leak to another. */
async function record(pages: Pages, url: string, cookie: string): Promise<Answer> {
  const { statusCode, headers, rawPayload } = await new Promise<Recorded>((resolve, reject) => {
    const render: DispatchFunc = (request, response) =>
      void renderPage(pages, request, response).catch(reject);
    inject(render, { url, headers: { cookie } }).then(resolve, reject);
  });
  const { date, connection, "transfer-encoding": encoding, ...kept } = headers;
  return withHashedScripts({ status: statusCode, headers: kept, body: rawPayload });
}
