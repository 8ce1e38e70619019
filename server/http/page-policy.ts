// The Content-Security-Policy of pages. It lets a page run only this site's scripts.
import { hash, randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { runtime } from "@/lib/platform/process/runtime";
import { nonceIn } from "@/lib/platform/requests/nonce";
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
 * A cached page is sent to many visitors, so its nonce is no secret. This allows Next's inline scripts by
 * their hashes instead. Adjacent scripts are merged, because a proxy limits the size of headers.
 */
export function withHashedScripts(page: Answer): Answer {
  const nonce = nonceIn(String(page.headers[POLICY]));
  if (!nonce) return page;

  const plain = `<script nonce="${nonce}">`;
  const html = page.body
    .toString()
    .replaceAll(new RegExp(`(?:${plain}.*?</script>)+`, "gs"), (run) =>
      run.replaceAll(`</script>${plain}`, ";"),
    );
  const marked = new RegExp(`<script [^>]*nonce="${nonce}"[^>]*>(.*?)</script>`, "gs");
  const hashes = [...html.matchAll(marked)].flatMap(([, script]) =>
    script ? `'sha256-${hash("sha256", script, "base64")}'` : [],
  );
  const headers = { ...page.headers, [POLICY]: policyWith(["'self'", ...hashes].join(" ")) };
  return { ...page, headers, body: Buffer.from(html) };
}

function policyWith(scripts: string): string {
  const { url, mediaOrigin = "" } = runtime().config;
  return [
    "default-src 'self'",
    `script-src ${scripts}`,
    "worker-src 'self'",
    // Style attributes set avatar colours, image sizes, Markdown table alignment, the scrubber and the lab's grid.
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
