import { spawn } from "node:child_process";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { ENGLISH } from "@/lib/lab/demo/text/english";
import { seededRandom } from "@/lib/lab/demo/random";
import { writerFor } from "@/lib/lab/demo/text/writer";
import { DOGEAR, environmentWith, type Settings } from "@/test/dogear";
import type { Target } from "../report";

const AUTHORS = 1000;
const MAX_MEGABYTES = 500;
const START = Date.UTC(2020, 0, 1);

/** Makes the importing process print its own peak memory, in kilobytes, as its last line. */
const REPORT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";

/** Each post starts with its position, so that a page can be checked by its text. */
function* lines(replies: number): Generator<string> {
  const random = seededRandom(1);
  const writer = writerFor(ENGLISH, ENGLISH.topics[0], random);
  for (let position = 1; position <= replies + 1; position++) {
    const kind = position === 1 ? { type: "thread", title: "Long" } : { type: "post", thread: "1" };
    const record = {
      ...kind,
      ref: String(position),
      author: `author${random.below(AUTHORS)}`,
      body: `Post ${position}:\n\n${writer.post()}`,
      publishedAt: new Date(START + position * 60_000),
    };
    yield `${JSON.stringify(record)}\n`;
  }
}

/** `command` is the `dogear` command of the checkout that is to import it. */
export async function importThread(
  replies: number,
  settings: Settings,
  command = DOGEAR,
): Promise<Target> {
  const file = join(settings.DOGEAR_DATA ?? "", "thread.jsonl");
  await pipeline(lines(replies), createWriteStream(file));

  const { seconds, megabytes } = await timeImport(
    [file, "--forum", "bench"],
    replies + 1,
    settings,
    command,
  );
  console.log(`Imported ${replies} replies in ${seconds.toFixed(0)} s.\n`);
  return {
    name: "Peak memory of the import",
    wanted: `under ${MAX_MEGABYTES} MB`,
    measured: `${megabytes.toFixed(0)} MB`,
    isMet: megabytes < MAX_MEGABYTES,
  };
}

/** Runs the command to its end, which is once its posts are also counted, listed and indexed. */
export async function timeImport(
  flags: string[],
  posts: number,
  settings: Settings,
  command = DOGEAR,
): Promise<{ seconds: number; megabytes: number }> {
  const start = performance.now();
  const args = ["--import", REPORT_PEAK, command, "import", ...flags, "--json"];
  const env = environmentWith(settings);
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const [result = "", peak] = (await text(child.stdout)).split("\n");
  if (!result.includes(`"posts":${posts},`)) throw new Error(`The import gave: ${result}`);
  return { seconds: (performance.now() - start) / 1000, megabytes: (Number(peak) * 1024) / 1e6 };
}
