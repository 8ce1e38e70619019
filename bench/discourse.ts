// Saved Discourse topics in two sizes, each into an empty site.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { renderMarkdown } from "@/lib/content/markdown/render";
import { seededRandom } from "@/lib/lab/demo/random";
import { ENGLISH } from "@/lib/lab/demo/text/english";
import { writerFor } from "@/lib/lab/demo/text/writer";
import { times } from "@/test/content";
import { liked, topic } from "@/test/discourse/topics";
import { createStores } from "@/test/stores";
import { printTable, type Target } from "./report";
import type { Bench } from "./suite";
import { timeImport } from "./thread/import";

const TOPICS = 1000;
const POSTS_EACH = 8;
const GROWTH = 10;

export async function measureDiscourse(bench: Bench): Promise<Target[]> {
  const [small, large] = [await run(bench, TOPICS), await run(bench, GROWTH * TOPICS)];
  printTable([
    ["Topics", "Posts", "Seconds", "Peak MB"],
    ...[small, large].map(({ topics, seconds, megabytes }) =>
      [topics, topics * POSTS_EACH, seconds, megabytes].map((it) =>
        Math.round(it).toLocaleString("en"),
      ),
    ),
  ]);
  const ratios = { Time: large.seconds / small.seconds, Memory: large.megabytes / small.megabytes };
  return Object.entries(ratios).map(([name, ratio]) => ({
    name: `${name} for ten times the topics`,
    wanted: `at most ${GROWTH} times`,
    measured: `${ratio.toFixed(2)} times`,
    isMet: ratio <= GROWTH,
  }));
}

async function run(
  { postgresUrl }: Bench,
  topics: number,
): Promise<{ topics: number; seconds: number; megabytes: number }> {
  const { settings, remove } = await createStores(postgresUrl, { redis: true });
  try {
    const folder = join(settings.DOGEAR_DATA ?? "", "topics");
    await mkdir(folder);
    const random = seededRandom(1);
    const writer = writerFor(ENGLISH, ENGLISH.topics[0], random);
    for (let id = 1; id <= topics; id++) {
      const posts = times(POSTS_EACH, (at) => ({
        by: `user${random.below(topics / 2)}`,
        cooked: renderMarkdown(`${writer.post()}\n\n${writer.post()}`),
        reply_to_post_number: at % 4 === 3 ? at : null,
        ...liked(random.below(2)),
      }));
      await writeFile(
        join(folder, `${id}.json`),
        JSON.stringify(topic(id, posts, { category_id: 2 + (id % 10) })),
      );
    }
    return { topics, ...(await timeImport([folder], topics * POSTS_EACH, settings)) };
  } finally {
    await remove();
  }
}
