// Lets a page run only this site's scripts.
import { hash, randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { runtime } from "@/lib/platform/runtime";
import type { Answer } from "./answer";

const POLICY = "content-security-policy";

/** Next reads the nonce from the request, and marks its own scripts with it. */
export function setPagePolicy(
  request: IncomingMessage,
  response: ServerResponse,
  dev: boolean,
): void {
  const nonce = randomBytes(16).toString("hex");
  const policy = policyWith(`'nonce-${nonce}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`);
  request.headers[POLICY] = policy;
  response.setHeader(POLICY, policy);
}

/**
 * A nonce that others have seen protects nobody, so a shared page allows by their hashes the inline
 * scripts that Next marked. Neighbours are joined, since a proxy has little room for headers.
 */
export function withHashedScripts(page: Answer): Answer {
  const nonce = /'nonce-(\w+)'/.exec(String(page.headers[POLICY]))?.[1];
  if (!nonce) return page;

  const opening = `<script nonce="${nonce}">`;
  const sources = ["'self'"];
  const html = page.body
    .toString()
    .replaceAll(new RegExp(`(${opening}.*?</script>)+`, "gs"), (run) => {
      const script = run
        .slice(opening.length, -"</script>".length)
        .replaceAll(`</script>${opening}`, ";");
      sources.push(`'sha256-${hash("sha256", script, "base64")}'`);
      return `<script>${script}</script>`;
    });
  const headers = { ...page.headers, [POLICY]: policyWith(sources.join(" ")) };
  return { ...page, headers, body: Buffer.from(html) };
}

function policyWith(scripts: string): string {
  const { url, mediaOrigin = "" } = runtime().config;
  return [
    "default-src 'self'",
    `script-src ${scripts}`,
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
}
