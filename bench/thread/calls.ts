// What the load asks of the site, each with the check of its answer.
import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import type { PostView } from "@/lib/content/posts/view";
import { API_PREFIX } from "@/lib/http/router";
import { ENGLISH } from "@/lib/lab/demo/text/english";
import { seededRandom } from "@/lib/lab/demo/random";
import { writerFor } from "@/lib/lab/demo/text/writer";
import type { Page } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import type { Settings } from "@/test/dogear";
import type { Call } from "./connection";

export interface BenchSite {
  origin: string;
  settings: Settings;
  redis: Redis;
  threadId: Id;
  /** As it was imported. */
  replies: number;
  /** One for each of some members. */
  tokens: string[];
}

export const UNCACHED = { "cache-control": "no-cache" };
export const asMember = (token = ""): Record<string, string> => ({
  authorization: `Bearer ${token}`,
});

export const random = seededRandom(2);
export const lastFullPage = (size: number): number => Math.floor(size / DEFAULT_PAGE_SIZE);
export const anyPage = (size: number): number => 1 + random.below(lastFullPage(size));
export const threadPath = (id: Id): string => `${API_PREFIX}/threads/${id}/posts?`;

interface PageOptions {
  headers?: Record<string, string>;
  /** The number that the post at a position starts with. */
  numberAt?: (position: number) => number;
  /** Where its keys must come from. */
  source?: string;
}

/** To parse each answer would take longer than to serve it. */
const PARSED_ONE_IN = 200;

export function pageCall(list: string, page: number, options: PageOptions = {}): Call {
  const { headers, numberAt = (position) => position, source } = options;
  const path = `${list}page=${page}`;
  const textAt = (index: number): string =>
    `<p>Post ${numberAt((page - 1) * DEFAULT_PAGE_SIZE + 1 + index)}:`;

  function isRight(body: Buffer): boolean {
    if (random.below(PARSED_ONE_IN) > 0)
      return body.includes(textAt(0)) && body.lastIndexOf(textAt(DEFAULT_PAGE_SIZE - 1)) > 0;
    const { items } = JSON.parse(body.toString()) as Page<PostView>;
    const right = items.filter(
      (item, at) => item.state === "live" && item.value.html.startsWith(textAt(at)),
    );
    return right.length === DEFAULT_PAGE_SIZE;
  }

  function check(body: Buffer, head: string): void {
    if (!isRight(body)) throw new Error(`${path} gave: ${body.toString("utf8", 0, 500)}`);
    if (source && !head.includes(`desc="${source}"`)) throw new Error(`${path} came as: ${head}`);
  }
  return { path, headers, check };
}

export function htmlCall(threadId: Id, page: number, headers?: Call["headers"]): Call {
  const path = `/t/${threadId}?page=${page}`;
  function check(body: Buffer): void {
    if (!body.includes(`<p>Post ${page * DEFAULT_PAGE_SIZE}:`))
      throw new Error(`${path} lacks its posts.`);
  }
  return { path, headers, check };
}

const writer = writerFor(ENGLISH, ENGLISH.topics[0], random);

/** With an Idempotency-Key, as the composer sends it. */
export function replyCall(threadId: Id, token: string | undefined): Call {
  const key = randomUUID();
  return {
    method: "POST",
    path: `${API_PREFIX}/posts`,
    headers: { ...asMember(token), "idempotency-key": key },
    body: JSON.stringify({ threadId, body: `${writer.post()}\n\n${key}` }),
    check(body) {
      if (!body.includes(key)) throw new Error(`A reply gave: ${body.toString()}`);
    },
  };
}
