import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { runtime } from "@/lib/platform/runtime";

const POLICY = "content-security-policy";

/** Lets a page run only this site's scripts. Next reads the nonce from the request, and marks its own. */
export function setPagePolicy(
  request: IncomingMessage,
  response: ServerResponse,
  dev: boolean,
): void {
  const { url, mediaOrigin = "" } = runtime().config;
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
    // A long list places its rows with style attributes.
    "style-src 'self' 'unsafe-inline'",
    // A reader may ask to see a post's images from other sites.
    "img-src * data: blob:",
    `media-src 'self' blob: ${mediaOrigin}`.trim(),
    // Older Safari does not count a WebSocket as 'self'.
    `connect-src 'self' ${url.replace(/^http/, "ws")}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  request.headers[POLICY] = policy;
  response.setHeader(POLICY, policy);
}
