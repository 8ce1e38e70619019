// What a page costs its server.
import { chunks, groupBy } from "@/lib/platform/collections";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { percentile } from "../report";
import { lastFullPage, random } from "../thread/calls";
import type { Subject } from "./server";

/** For each process. The bare page costs twice as much in its first hundreds of requests as after these. */
const WARMING_REQUESTS = 1200;
const ROUNDS = 10;
const REQUESTS_A_ROUND = 20;
const AS_A_BROWSER = { "accept-encoding": "gzip, deflate, br", "accept-language": "en" };

export interface Rendering {
  /** The mean CPU time of a request. */
  milliseconds: number;
  /** The uncompressed size of the median page. */
  bytes: number;
}

/**
 * The subjects take turns in short rounds, so that other load on the machine slows them all alike. The bare
 * page has every other turn: V8 shrinks the heap of a process that idles, and its next requests cost more.
 */
export async function measureRendering(
  bare: Subject,
  others: Subject[],
  replies: number,
): Promise<Map<Subject, Rendering>> {
  await warm([bare, ...others], replies);

  const totals = new Map<Subject, { cpu: number; sizes: number[] }>();
  for (const batch of chunks(distinctPages(ROUNDS * REQUESTS_A_ROUND, replies), REQUESTS_A_ROUND)) {
    for (const subject of others.flatMap((other) => [bare, other])) {
      const total = totals.get(subject) ?? { cpu: 0, sizes: [] };
      const before = await subject.cpuMilliseconds();
      for (const page of batch) total.sizes.push(await fetchPage(subject, page));
      total.cpu += (await subject.cpuMilliseconds()) - before;
      totals.set(subject, total);
    }
  }
  return new Map(
    [...totals].map(([subject, { cpu, sizes }]) => [
      subject,
      { milliseconds: cpu / sizes.length, bytes: percentile(sizes, 0.5) },
    ]),
  );
}

/** The servers keep in step, so that none has gone cold again by the end. A server's viewers alternate. */
async function warm(subjects: Subject[], replies: number): Promise<void> {
  const servers = [...groupBy(subjects, ({ urlOf }) => new URL(urlOf(1)).origin).values()];
  for (const [step, page] of distinctPages(WARMING_REQUESTS, replies).entries()) {
    const viewers = servers.flatMap((all) => all[step % all.length] ?? []);
    await Promise.all(viewers.map((viewer) => fetchPage(viewer, page)));
  }
}

/** No page is asked for twice within a pass, so the visitors' cache never has an answer to reuse. */
function distinctPages(count: number, replies: number): number[] {
  const pages = new Set<number>();
  while (pages.size < count) pages.add(1 + random.below(lastFullPage(replies)));
  return [...pages];
}

/** Checks the page, and gives its uncompressed size. */
async function fetchPage({ urlOf, cookies }: Subject, page: number): Promise<number> {
  const url = urlOf(page);
  const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join("; ");
  const response = await fetch(url, { headers: { ...AS_A_BROWSER, ...(cookie && { cookie }) } });
  const html = await response.text();

  const positions = [(page - 1) * DEFAULT_PAGE_SIZE + 1, page * DEFAULT_PAGE_SIZE];
  if (!response.ok || !positions.every((position) => html.includes(`>Post ${position}:`)))
    throw new Error(`${url} lacks its posts: ${response.status} ${html.slice(0, 300)}`);
  if (response.headers.has("age")) throw new Error(`${url} came from a cache.`);
  if (!response.headers.has("content-encoding")) throw new Error(`${url} was not compressed.`);
  return Buffer.byteLength(html);
}
