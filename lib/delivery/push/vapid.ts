// VAPID (RFC 8292): how the site proves to a push service that it is the one that a browser subscribed to.
import { LRUCache } from "lru-cache";
import { generateVAPIDKeys, getVapidHeaders, type VapidKeys } from "web-push";
import { setting } from "@/lib/platform/postgres/settings";
import { configState, runtime } from "@/lib/platform/process/runtime";
import { HOUR_MS } from "@/lib/platform/time";

const stored = setting<VapidKeys>("vapid");

/** A token is valid for 12 hours. Apple asks for a new one at most once an hour. */
const authorizations = configState(
  "push.authorizations",
  () => new LRUCache<string, string>({ max: 100, ttl: 2 * HOUR_MS }),
);

/** The first process that needs the keys makes them. */
export async function vapidKeys(): Promise<VapidKeys> {
  return (await stored.read()) ?? stored.keep(generateVAPIDKeys());
}

/** The `Authorization` header for the push service at this origin. */
export async function authorizationFor(origin: string): Promise<string> {
  const known = authorizations().get(origin);
  if (known) return known;
  const { publicKey, privateKey } = await vapidKeys();
  const { Authorization } = getVapidHeaders(origin, contact(), publicKey, privateKey, "aes128gcm");
  authorizations().set(origin, Authorization);
  return Authorization;
}

/** The contact must be an https or a mailto URL. */
function contact(): string {
  const { url, mail } = runtime().config;
  if (url.startsWith("https:")) return url;
  return `mailto:${mail?.from ?? `admin@${new URL(url).hostname}`}`;
}
