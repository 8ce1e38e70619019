// A long thread, imported and then read over HTTP.
import { API_PREFIX } from "@/lib/http/router";
import { createClient } from "@/test/client";
import { runDogear, startDogear } from "@/test/dogear";
import { measureBrowser } from "./browser";
import { measureCache } from "./cache";
import { importThread } from "./import";
import { measurePages, startOffsetServer } from "./pages";
import type { Target } from "./report";
import type { Bench } from "./suite";

export async function measureThread(
  { settings, redis, defer }: Bench,
  replies: number,
): Promise<Target[]> {
  const imported = await importThread(replies, settings);
  const dogear = await startDogear([], settings);
  defer(dogear.stop);
  const offset = await startOffsetServer(settings);
  defer(offset.stop);

  const token = (await runDogear(["token", "writer"], settings)).stdout.trim();
  const writer = createClient(dogear.url, token);
  const [threadId = ""] = await writer.walk("/forums/bench/threads");
  const [api, offsetApi] = [dogear.url + API_PREFIX, offset.url + API_PREFIX];
  const site = { api, offsetApi, threadId, replies, redis, writer };

  return [
    imported,
    await measureCache(site),
    ...(await measurePages(site)),
    ...(await measureBrowser(`${dogear.url}/t/${threadId}`)),
  ];
}
