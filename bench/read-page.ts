import { Agent, get, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import type { Redis } from "ioredis";
import type { Page } from "@/lib/lists/page";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/limits";
import type { PostView } from "@/lib/posts/view";
import type { Client } from "@/test/client";

export interface BenchSite {
  /** The URLs of Dogear's API and of the baseline's. */
  api: string;
  offsetApi: string;
  threadId: string;
  replies: number;
  redis: Redis;
  writer: Client;
}

export interface Reading {
  milliseconds: number;
  source: string | undefined;
}

const agent = new Agent({ keepAlive: true });

/** Times one request to its last byte, and then checks that it gave the right posts. */
export async function readPage(api: string, threadId: string, page: number): Promise<Reading> {
  const url = `${api}/threads/${threadId}/posts?page=${page}`;
  const start = performance.now();
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    get(url, { agent }, resolve).on("error", reject);
  });
  const body = await text(response);
  const milliseconds = performance.now() - start;

  const { items = [] } = JSON.parse(body) as Partial<Page<PostView>>;
  const first = (page - 1) * DEFAULT_PAGE_SIZE + 1;
  const right = items.filter(
    (item, at) => item.state === "live" && item.value.html.startsWith(`<p>Post ${first + at}:`),
  );
  if (right.length !== DEFAULT_PAGE_SIZE) throw new Error(`${url} gave: ${body.slice(0, 300)}`);

  const source = /desc="(\w+)"/.exec(String(response.headers["server-timing"]))?.[1];
  return { milliseconds, source };
}
