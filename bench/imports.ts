// A Twitter archive of two sizes, in both orders, each into an empty site.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { PostView } from "@/lib/content/posts/view";
import { ENGLISH } from "@/lib/lab/demo/text/english";
import { seededRandom } from "@/lib/lab/demo/random";
import { writerFor } from "@/lib/lab/demo/text/writer";
import type { Page } from "@/lib/lists/page";
import { tweet } from "@/test/archives";
import { createClient } from "@/test/client";
import { startDogear, tokenFor, type Settings } from "@/test/dogear";
import { createStores } from "@/test/stores";
import { printTable, timed, type Target } from "./report";
import type { Bench } from "./suite";
import { timeImport } from "./thread/import";

const ORDERS = ["oldest", "newest"] as const;
const START = Date.UTC(2012, 0, 1);
const POSTED_ONE_BY_ONE = 2000;
const WARM_UP = 300;
const MAX_TIME_GROWTH = 12;
const MAX_MEMORY_GROWTH = 1.5;
const MIN_SPEED_UP = 10;

type Order = (typeof ORDERS)[number];

/** Each starts with its position, so that a page can be checked by its text. */
function textMaker(): (position: number) => string {
  const writer = writerFor(ENGLISH, ENGLISH.topics[0], seededRandom(1));
  return (position) => `Post ${position}: ${writer.post()}`.slice(0, 280);
}

/** Tweets come in pairs that share a second. */
function* archive(size: number, order: Order): Generator<string> {
  const textOf = textMaker();
  yield "window.YTD.tweets.part0 = [";
  for (let index = 1; index <= size; index++) {
    const position = order === "oldest" ? index : size + 1 - index;
    const time = new Date(START + (position >> 1) * 600_000).toISOString();
    const fields = {
      created_at: `${time.slice(0, 10)} ${time.slice(11, 19)} +0000`,
      full_text: textOf(position),
    };
    yield (
      JSON.stringify(tweet(2n ** 60n + BigInt(position), fields)) + (index < size ? ",\n" : "]")
    );
  }
}

export async function measureImports(bench: Bench, posts: number): Promise<Target[]> {
  const oneByOne = await postOneByOne(bench.settings);
  const table = [["Posts", "First in the file", "Seconds", "Posts a second", "Peak MB"]];
  const targets: Target[] = [];
  for (const order of ORDERS) {
    const [small, large] = [await run(bench, posts / 10, order), await run(bench, posts, order)];
    for (const { size, seconds, megabytes } of [small, large])
      table.push([
        size.toLocaleString("en"),
        order,
        ...[seconds, size / seconds, megabytes].map((it) => it.toFixed(0)),
      ]);

    const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
    const speedUp =
      Math.min(...[small, large].map(({ size, seconds }) => size / seconds)) / oneByOne;
    const target = (name: string, wanted: string, ratio: number, isMet: boolean): Target => ({
      name: `${name}, ${order} first`,
      wanted,
      measured: `${ratio.toFixed(2)} times`,
      isMet,
    });
    targets.push(
      target(
        "Time for ten times the posts",
        `at most ${MAX_TIME_GROWTH} times`,
        time,
        time <= MAX_TIME_GROWTH,
      ),
      target(
        "Memory for ten times the posts",
        `at most ${MAX_MEMORY_GROWTH} times`,
        memory,
        memory <= MAX_MEMORY_GROWTH,
      ),
      target(
        "Rate against one by one",
        `at least ${MIN_SPEED_UP} times`,
        speedUp,
        speedUp >= MIN_SPEED_UP,
      ),
    );
  }
  printTable([
    ...table,
    [POSTED_ONE_BY_ONE.toLocaleString("en"), "one by one", "", oneByOne.toFixed(0), ""],
  ]);
  return targets;
}

async function run(
  { postgresUrl }: Bench,
  size: number,
  order: Order,
): Promise<{ size: number; seconds: number; megabytes: number }> {
  const { settings, remove } = await createStores(postgresUrl, { redis: true });
  try {
    const file = join(settings.DOGEAR_DATA ?? "", "tweets.js");
    await pipeline(archive(size, order), createWriteStream(file));
    const figures = await timeImport([file, "--as", "ada"], size, settings);
    await checkOrder(size, settings);
    return { size, ...figures };
  } finally {
    await remove();
  }
}

async function checkOrder(size: number, settings: Settings): Promise<void> {
  const { url, stop } = await startDogear([], settings);
  try {
    for (const page of [1, Math.ceil(size / 40), "last"]) {
      const { items } = await createClient(url).get<Page<PostView>>("/users/ada/posts", {
        order: "oldest",
        page,
      });
      const wrong = items.find(
        (it) => it.state !== "live" || !it.value.html.includes(`Post ${it.position}:`),
      );
      if (wrong || items.length === 0)
        throw new Error(`Page ${page} is wrong, at ${wrong?.position}.`);
    }
  } finally {
    await stop();
  }
}

/** Over HTTP, one after another, until the last is in Latest. Gives the posts a second. */
async function postOneByOne(settings: Settings): Promise<number> {
  const { url, stop } = await startDogear([], settings);
  try {
    const client = createClient(url, await tokenFor(settings, "ada"));
    const textOf = textMaker();
    let sent = 0;
    async function post(count: number): Promise<void> {
      for (const last = sent + count; sent < last;) await client.post({ body: textOf(++sent) });
      while ((await client.get("/latest", { limit: 1 })).total !== sent) await sleep(50);
    }
    await post(WARM_UP);
    const [, ms] = await timed(() => post(POSTED_ONE_BY_ONE));
    return (1000 * POSTED_ONE_BY_ONE) / ms;
  } finally {
    await stop();
  }
}
