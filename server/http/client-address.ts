import type { IncomingMessage } from "node:http";
import proxyAddress from "proxy-addr";
import { ADDRESS_HEADER } from "@/lib/platform/address";
import { log } from "@/lib/platform/log";
import { processState, runtime } from "@/lib/platform/runtime";

const proxies = processState("proxies", () => ({
  isTrusted: proxyAddress.compile(runtime().config.trustedProxies),
  hasWarned: false,
}));

/** Finds the client's address, behind any trusted proxies, and writes it into the request. */
export function stampAddress(request: IncomingMessage): void {
  const { headers, socket } = request;
  const { trustedProxies, hasRateLimits } = runtime().config;
  const address = socket.remoteAddress ? proxyAddress(request, proxies().isTrusted) : "";
  headers[ADDRESS_HEADER] = address.replace(/^::ffff:(?=\d+\.)/, "");

  if (!headers["x-forwarded-for"] || trustedProxies.length > 0 || !hasRateLimits) return;
  if (!proxies().hasWarned) {
    log.warn(
      `X-Forwarded-For came from ${address}, and is ignored. If that is your proxy, name it in ` +
        "DOGEAR_TRUSTED_PROXIES, or all your visitors share one rate limit.",
    );
  }
  proxies().hasWarned = true;
}
