import { MAX_URL_CHARACTERS } from "@/lib/platform/limits";
import { runtime } from "@/lib/platform/process/runtime";
import { mayBePublic } from "@/lib/platform/requests/public-address";

/** Checks what the URL itself shows. The addresses of a host name are checked with each call. */
export function isAllowedEndpoint(endpoint: string): boolean {
  if (!URL.canParse(endpoint)) return false;
  const url = new URL(endpoint);
  if (url.username || url.password || url.href.length > MAX_URL_CHARACTERS) return false;
  const isTrusted = runtime().config.webPushOrigins.includes(url.origin);
  return isTrusted || (url.protocol === "https:" && mayBePublic(url));
}
