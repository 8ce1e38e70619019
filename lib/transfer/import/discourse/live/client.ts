// Calls a running Discourse, one request at a time.
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import { codeOf, messageOf, Refusal, rootCause } from "@/lib/platform/errors";
import { MAX_FILE_BYTES } from "@/lib/platform/limits";
import { secondsToWait } from "@/lib/platform/requests/fetch-patiently";
import { requestPublic } from "@/lib/platform/requests/public-address";
import { parse } from "@/lib/platform/validation";

const SILENCE_MS = 60_000;
const MAX_REDIRECTS = 5;
/** The pauses before a request that failed is sent again. */
const PAUSES_MS = [250, 1000, 4000, 15_000];
const MAX_WAIT_SECONDS = 15 * 60;
/** These errors will not pass in a few seconds. */
const LASTING = /^(ENOTFOUND|ECONNREFUSED|ERR_TLS_.*|.*CERT.*|EPROTO|)$/;

export interface Forum {
  /** Without a slash at its end. It has a path if the forum stands in a folder. */
  address: string;
  key: { key: string; username: string } | undefined;
  /** The origins that may be called although they are private. */
  trusted: string[];
}

/** The forum has answered, and has not given what was asked for. */
export class Declined extends Refusal {
  constructor(
    url: URL,
    readonly status: number,
  ) {
    super("invalid_request", `${url.origin}${url.pathname} answered ${status}.`);
  }
}

export const isAbsent = (error: unknown): boolean =>
  error instanceof Declined && [403, 404, 410].includes(error.status);

/** For what a forum may lack, or keep from this reader. */
export const unlessAbsent = <T>(asked: Promise<T>): Promise<T | undefined> =>
  asked.catch((error: unknown) => {
    if (isAbsent(error)) return undefined;
    throw error;
  });

export interface Client {
  forum: Forum;
  /** `path` is below the forum's address. */
  get<T>(path: string, schema: z.ZodType<T>): Promise<T>;
  /** The file may be on another host. */
  download(url: URL): Promise<Buffer>;
}

interface Answer {
  status: number;
  headers: IncomingMessage["headers"];
  body: Buffer;
}

/** `pulse` is called every second of a wait. If it throws, the wait ends. */
export function clientFor(forum: Forum, pulse: () => void): Client {
  const { origin } = new URL(forum.address);
  let hasAnswered = false;

  async function send(url: URL, accept: string): Promise<Answer> {
    const key = url.origin === origin &&
      forum.key && { "api-key": forum.key.key, "api-username": forum.key.username };
    const headers = { accept, "user-agent": "Dogear import", ...key };
    const request = requestPublic(url, forum.trusted, { headers, timeout: SILENCE_MS }).end();
    request.on("timeout", () =>
      request.destroy(Object.assign(new Error("It has fallen silent."), { code: "ETIMEDOUT" })),
    );
    // An error that comes after the answer also ends the answer's stream, and is thrown from there.
    request.on("error", () => undefined);
    const [answer] = (await once(request, "response")) as [IncomingMessage];
    const parts: Buffer[] = [];
    let size = 0;
    for await (const part of answer as AsyncIterable<Buffer>) {
      if ((size += part.length) > MAX_FILE_BYTES)
        return { status: 413, headers: {}, body: Buffer.of() };
      parts.push(part);
    }
    hasAnswered ||= url.origin === origin;
    return { status: answer.statusCode ?? 0, headers: answer.headers, body: Buffer.concat(parts) };
  }

  async function wait(ms: number): Promise<void> {
    for (let left = ms; left > 0; left -= 1000) {
      await sleep(Math.min(left, 1000));
      pulse();
    }
  }

  async function sendPatiently(url: URL, accept: string): Promise<Answer> {
    for (let [failures, waited] = [0, 0]; ;) {
      const pause = PAUSES_MS[failures];
      const answer = await send(url, accept).catch((error: unknown) => {
        const isRestarting = hasAnswered && url.origin === origin;
        if (pause && (isRestarting || !LASTING.test(codeOf(error) ?? ""))) return undefined;
        throw new Refusal(
          "unavailable",
          `Cannot reach ${url.origin}: ${messageOf(rootCause(error))}`,
        );
      });
      if (answer?.status === 429) {
        const seconds = secondsToWait(
          answer.headers["retry-after"] ??
            /"wait_seconds": ?(\d+)/.exec(answer.body.toString())?.[1] ??
            "10",
        );
        if ((waited += seconds) > MAX_WAIT_SECONDS)
          throw new Refusal(
            "unavailable",
            `${url.origin} has limited the rate for over ${MAX_WAIT_SECONDS / 60} minutes.`,
          );
        await wait(seconds * 1000);
      } else if (answer && (answer.status < 500 || (!pause && answer.status === 500)))
        return answer;
      else if (!pause)
        throw new Refusal(
          "unavailable",
          `${url.origin}${url.pathname} keeps answering ${answer?.status}.`,
        );
      else await wait(PAUSES_MS[failures++] ?? 0);
    }
  }

  async function follow(first: URL, accept: string, mayLeave: boolean): Promise<Buffer> {
    let url = first;
    for (let redirects = 0; ; redirects++) {
      const { status, headers, body } = await sendPatiently(url, accept);
      if (status === 200) return body;
      const next =
        status >= 300 && status < 400 && headers.location ? URL.parse(headers.location, url) : null;
      if (!next || !/^https?:$/.test(next.protocol) || redirects === MAX_REDIRECTS)
        throw new Declined(url, status);
      if (!mayLeave && next.origin !== origin)
        throw new Refusal(
          "invalid_request",
          `${origin} redirects to ${next.origin}. If the forum is there, give that address.`,
        );
      url = next;
    }
  }

  return {
    forum,
    download: (url) => follow(url, "*/*", true),
    async get(path, schema) {
      const url = new URL(forum.address + path);
      const text = (await follow(url, "application/json", false)).toString();
      try {
        return parse(schema, JSON.parse(text));
      } catch (error) {
        const fault = error instanceof SyntaxError ? "it is not JSON" : messageOf(error);
        throw new Refusal(
          "invalid_request",
          `${url.origin}${url.pathname} did not answer as Discourse does: ${fault}`,
        );
      }
    },
  };
}

/** Reads page after page, until one brings nothing new. `pageAt` is also told how many items have come. */
export async function allPages<T extends { id: number }>(
  pageAt: (page: number, offset: number) => Promise<T[]>,
): Promise<T[]> {
  const all = new Map<number, T>();
  for (let page = 0; ; page++) {
    const before = all.size;
    for (const item of await pageAt(page, before)) all.set(item.id, item);
    if (all.size === before) return [...all.values()];
  }
}
