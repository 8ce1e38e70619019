import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { MIMEType } from "node:util";
import { CARD_SECONDS, MAX_CARD_REDIRECTS } from "@/lib/platform/limits";
import { runtime } from "@/lib/platform/process/runtime";
import { requestPublic } from "@/lib/platform/requests/public-address";

export interface Download {
  /** Where the redirects ended. */
  url: string;
  charset: string | undefined;
  /** No more than was asked for. */
  bytes: Uint8Array;
}

interface Wanted {
  /** The starts of the media types that are wanted. */
  types: string[];
  maxBytes: number;
  stopping: AbortSignal;
}

/** Fetches from a public address, within the limits of a link card. Throws if it cannot. */
export async function download(
  link: string,
  { types, maxBytes, stopping }: Wanted,
): Promise<Download> {
  const { url: site, linkCardOrigins } = runtime().config;
  const deadline = AbortSignal.timeout(CARD_SECONDS * 1000);
  const signal = AbortSignal.any([stopping, deadline]);
  const headers = { "user-agent": `Dogear link cards (+${site})`, "accept-encoding": "identity" };

  let url = new URL(link);
  for (let redirects = 0; redirects <= MAX_CARD_REDIRECTS; redirects++) {
    if (!/^https?:$/.test(url.protocol) || url.username || url.password)
      throw new Error("It is no plain web address.");
    const request = requestPublic(url, linkCardOrigins, { headers, signal }).end();
    // An error that comes after the answer also ends the answer's stream, and is thrown from there.
    request.on("error", () => undefined);
    try {
      const [answer] = (await once(request, "response", { signal })) as [IncomingMessage];
      const {
        statusCode = 0,
        headers: { location, "content-type": declared = "" },
      } = answer;
      if (location && statusCode >= 300 && statusCode < 400) {
        url = new URL(location, url);
        continue;
      }
      if (statusCode !== 200) throw new Error(`It answered ${statusCode}.`);
      const { essence, params } = new MIMEType(declared);
      if (!types.some((it) => essence.startsWith(it))) throw new Error(`It is ${essence}.`);
      const bytes = await readUpTo(answer, maxBytes);
      // This also keeps the deadline alive. Node 20 collects a timeout that only `any` refers to.
      deadline.throwIfAborted();
      return { url: url.href, charset: params.get("charset") ?? undefined, bytes };
    } finally {
      request.destroy();
    }
  }
  throw new Error("It redirects too often.");
}

async function readUpTo(answer: IncomingMessage, maxBytes: number): Promise<Uint8Array> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of answer as AsyncIterable<Buffer>) {
    parts.push(part);
    if ((size += part.length) >= maxBytes) break;
  }
  return Buffer.concat(parts, Math.min(size, maxBytes));
}
