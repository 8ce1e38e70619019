import { DAY_MS } from "@/lib/platform/time";

const CACHE = "offline";
const PAGE = "/offline";

/** Fetched without cookies, so it cannot hold anything of a member's. */
export async function keepOfflinePage(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.add(new Request(PAGE, { credentials: "omit", cache: "no-store" }));
}

const findOfflinePage = (): Promise<Response | undefined> =>
  caches.match(PAGE, { cacheName: CACHE, ignoreVary: true });

/** Whatever the site answers is passed on, even an error. Only a request that gets no answer gets the offline page. */
export async function answerNavigation(event: FetchEvent): Promise<Response> {
  try {
    const preloaded = (await event.preloadResponse) as Response | undefined;
    const response = preloaded ?? (await fetch(event.request));
    // Firefox gives a failed preload as a response, where the others reject.
    if (response.type !== "error") {
      event.waitUntil(refreshOfflinePage());
      return response;
    }
  } catch {
    // The site cannot be reached.
  }
  return (await findOfflinePage()) ?? Response.error();
}

let refreshing: Promise<void> | undefined;

/** A release may change the page and not the worker. This looks at its age once each time the worker starts. */
function refreshOfflinePage(): Promise<void> {
  return (refreshing ??= findOfflinePage()
    .then((page) => Date.now() - Date.parse(page?.headers.get("date") ?? ""))
    .then((age) => (age < 7 * DAY_MS ? undefined : keepOfflinePage()))
    .catch(() => undefined));
}
