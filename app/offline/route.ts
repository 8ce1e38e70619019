import { nonceIn } from "@/lib/platform/requests/nonce";
import { offlinePage } from "./offline-page";

export const dynamic = "force-dynamic";

/** The service worker keeps this answer with its policy, so the script's nonce goes on matching. */
export function GET(request: Request): Response {
  const nonce = nonceIn(request.headers.get("content-security-policy")) ?? "";
  const headers = { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" };
  return new Response(offlinePage(nonce), { headers });
}
