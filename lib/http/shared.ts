/** Anyone may keep such an answer, and must ask whether it still holds. Any other is "no-store". */
export const SHARED = "public, no-cache";

/** Says that every visitor gets this same answer, so that the server may reuse it for a moment. */
export function markAsShared(headers: Headers): void {
  headers.set("cache-control", SHARED);
  headers.set("vary", "authorization, cookie");
}
