// What happens to a request for a page before it is rendered.
import type { IncomingMessage } from "node:http";
import { canEnter } from "@/lib/access/site";
import { identify } from "@/lib/accounts/authenticate";
import { ANONYMOUS, type Viewer } from "@/lib/accounts/viewer";
import { isRead } from "@/lib/http/exchange";
import { isRefusal } from "@/lib/platform/errors";
import { site } from "@/lib/site/site";
import { findRedirect } from "@/lib/transfer/records/old-urls";

/** The only pages of a members-only site that an outsider gets. None shows any content. */
const OPEN_PAGES =
  /^\/((sign-in|sign-up|setup|claim|welcome|invite|unsubscribe|settings|about|rules|terms|privacy|offline|icons)($|[/?])|(manifest\.webmanifest|robots\.txt|icon\.svg|favicon\.ico|sw\.js)($|\?))/;

export interface Detour {
  status: 301 | 307;
  location: string;
}

/** Sends an outsider of a members-only site to sign in, and a request for an imported URL to its post. */
export async function findDetour(request: IncomingMessage): Promise<Detour | undefined> {
  const { url = "/" } = request;
  const viewerOf = (): Promise<Viewer> => pageViewerOf(request);
  const settings = await site.read();
  if (!canEnter(ANONYMOUS, settings) && !OPEN_PAGES.test(url)) {
    const viewer = await viewerOf();
    // An account that waits to be approved, or is suspended, is told so in its settings.
    const location =
      viewer.id === null ? `/sign-in?${new URLSearchParams({ next: url })}` : "/settings";
    if (!canEnter(viewer, settings)) return { status: 307, location };
  }
  const location = isRead(request) && (await findRedirect(url, viewerOf));
  return location ? { status: 301, location } : undefined;
}

async function pageViewerOf(request: IncomingMessage): Promise<Viewer> {
  const { cookie = "", authorization = "" } = request.headers;
  const headers = new Headers({ cookie, authorization });
  const holder = await identify(headers, "exact").catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
  });
  return holder?.member ?? ANONYMOUS;
}
