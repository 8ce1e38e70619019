import {
  getPushState,
  pushStateSchema,
  subscribe,
  subscriptionSchema,
  unsubscribe,
} from "@/lib/delivery/push/subscriptions";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { localeOf } from "@/lib/platform/requests/locale";

export const GET = endpoint({
  summary: "The site's key for Web Push, and this browser's subscription",
  access: "holder",
  answer: pushStateSchema,
  handle: ({ credential }) => getPushState(credential),
});

export const PUT = endpoint({
  summary: "Push your notifications and messages to this browser",
  access: "owner",
  body: json(subscriptionSchema),
  handle: ({ viewer, credential, body, request }) =>
    subscribe({ member: viewer, credential }, body, localeOf(request.headers)),
});

export const DELETE = endpoint({
  summary: "Stop pushing to this browser",
  access: "holder",
  handle: ({ credential }) => unsubscribe(credential),
});
