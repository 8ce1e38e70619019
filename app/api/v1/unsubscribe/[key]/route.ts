import { z } from "zod";
import { unsubscribe } from "@/lib/delivery/notifications/choices";
import { endpoint } from "@/lib/http/endpoint";

const params = z.object({ key: z.string() });

// A mail program that cannot POST opens this address in a browser. So do mail scanners, which is why
// opening it changes nothing.
export const GET = endpoint({
  summary: "Go to the page with the button that stops an account's mail",
  access: "public",
  params,
  status: 302,
  handle({ params, responseHeaders }) {
    responseHeaders.set("location", `/unsubscribe/${encodeURIComponent(params.key)}`);
    return Promise.resolve();
  },
});

export const POST = endpoint({
  summary: "Stop an account's mail, with the key that each mail carries",
  access: "public",
  params,
  handle: ({ params }) => unsubscribe(params.key),
});
