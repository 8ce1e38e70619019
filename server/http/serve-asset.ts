import type { IncomingMessage, ServerResponse } from "node:http";
import { compressFile } from "./compress";
import { ASSET_PREFIX } from "./screen-request";
import type { Pages } from "./serve-page";

/** With Next's own `max-age=0`, a browser would ask for the service worker again after every page. */
export function serveAsset(
  { render, dev }: Pages,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!dev && request.url?.startsWith(`${ASSET_PREFIX}service-worker/`)) {
    response.setHeader("cache-control", "public, max-age=3600");
    // Next leaves this out once the cache header is set.
    response.setHeader("service-worker-allowed", "/");
  }
  compressFile(response);
  return render(request, response);
}
