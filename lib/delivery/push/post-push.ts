// One request to a push service (RFC 8030). web-push encrypts it. Its own sender is not used, because that
// has no deadline for the whole call, and keeps an answer of any size.
import type { IncomingMessage } from "node:http";
import { generateRequestDetails } from "web-push";
import { messageOf, rootCause } from "@/lib/platform/errors";
import { PUSH_HOURS } from "@/lib/platform/limits";
import { siteDigest } from "@/lib/platform/process/digest";
import { runtime } from "@/lib/platform/process/runtime";
import { requestPublic } from "@/lib/platform/requests/public-address";
import { isAllowedEndpoint } from "./endpoints";
import type { PushPayload } from "./payload";
import type { Subscription } from "./subscriptions";
import { authorizationFor } from "./vapid";

const TIMEOUT_MS = 10_000;
const TOPIC_CHARACTERS = 32;

/** "gone" means that the browser has unsubscribed. */
export type Outcome = "sent" | "gone" | { problem: string; retryAfterSeconds?: number };

export async function postPush(subscription: Subscription, payload: PushPayload): Promise<Outcome> {
  const { id, endpoint, p256dh, auth } = subscription;
  // The operator may have stopped trusting its origin since the browser subscribed.
  if (!isAllowedEndpoint(endpoint)) return { problem: "The endpoint is not allowed." };
  const url = new URL(endpoint);
  const { headers, body } = generateRequestDetails(
    { endpoint, keys: { p256dh, auth } },
    JSON.stringify(payload),
    {
      headers: { Authorization: await authorizationFor(url.origin) },
      TTL: PUSH_HOURS * 3600,
      urgency: payload.renotify ? "high" : "normal",
      // A device that is off gets only the last push of each topic. The service can read this header.
      topic: siteDigest("push", `${id} ${payload.tag}`).slice(0, TOPIC_CHARACTERS),
    },
  );

  try {
    const { statusCode = 0, headers: answered } = await post(url, headers, body);
    if (statusCode >= 200 && statusCode < 300) return "sent";
    if (statusCode === 404 || statusCode === 410) return "gone";
    const retryAfterSeconds = Number(answered["retry-after"]) || undefined;
    return { problem: `HTTP ${statusCode}`, retryAfterSeconds };
  } catch (error) {
    return { problem: messageOf(rootCause(error)) };
  }
}

/** It follows no redirect, and drops the answer's body. */
function post(url: URL, headers: Record<string, string>, body: Buffer): Promise<IncomingMessage> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return new Promise((resolve, reject) => {
    requestPublic(url, runtime().config.webPushOrigins, { method: "POST", headers, signal })
      .on("response", (answer) => resolve(answer.resume()))
      .on("error", reject)
      // An answer that switches protocols closes the request with neither of those events.
      .on("close", () => reject(new Error("The connection closed without an answer.")))
      .end(body);
  });
}
