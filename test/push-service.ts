// A push service on loopback, and the browsers that are subscribed at it. It decrypts what it is sent.
import { createECDH, randomBytes, randomUUID, type ECDH } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import type { PushPayload } from "@/lib/delivery/push/payload";
import { serve } from "./servers";

// It has no types.
const require = createRequire(import.meta.url);
const { decrypt } = require("http_ece") as {
  decrypt(body: Buffer, keys: { version: string; privateKey: ECDH; authSecret: Buffer }): Buffer;
};

export interface Browser {
  subscription: { endpoint: string; keys: { p256dh: string; auth: string } };
  /** Every request for this browser, whatever it was answered. */
  received: { payload: PushPayload; headers: IncomingHttpHeaders }[];
  /** What the service answers. A test may change it. */
  answer: { status: number; headers?: Record<string, string> };
}

export interface PushService {
  url: string;
  newBrowser(): Browser;
  stop(): Promise<void>;
}

export function newKeys(): { privateKey: ECDH; keys: Browser["subscription"]["keys"] } {
  const privateKey = createECDH("prime256v1");
  const p256dh = privateKey.generateKeys("base64url");
  return { privateKey, keys: { p256dh, auth: randomBytes(16).toString("base64url") } };
}

export async function startPushService(): Promise<PushService> {
  const browsers = new Map<string | undefined, { browser: Browser; privateKey: ECDH }>();
  const server = await serve((request, response) => {
    const known = browsers.get(request.url);
    if (!known) return void response.writeHead(404).end();
    const { browser, privateKey } = known;
    const authSecret = Buffer.from(browser.subscription.keys.auth, "base64url");
    void buffer(request).then((body) => {
      const text = decrypt(body, { version: "aes128gcm", privateKey, authSecret }).toString();
      browser.received.push({ payload: JSON.parse(text) as PushPayload, headers: request.headers });
      response.writeHead(browser.answer.status, browser.answer.headers).end();
    });
  });

  function newBrowser(): Browser {
    const [path, { privateKey, keys }] = [`/${randomUUID()}`, newKeys()];
    const subscription = { endpoint: server.url + path, keys };
    const browser = { subscription, received: [], answer: { status: 201 } };
    browsers.set(path, { browser, privateKey });
    return browser;
  }
  return { ...server, newBrowser };
}
