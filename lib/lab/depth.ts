// Measures how the time to reach a page grows with the page's number.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { labPosts, labTimelines } from "@/db/schema/lab";
import { takePin } from "@/lib/lists/pins";
import { keysBetween, uncachedKeysBetween, type Run, type Source } from "@/lib/lists/ranks";
import { fillsSettled } from "@/lib/lists/slice-cache";
import { bytes } from "@/lib/lists/sql";
import { tuning } from "@/lib/lists/tuning";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf, makeKey } from "@/lib/platform/ids/key";
import { DEFAULT_PAGE_SIZE as LIMIT } from "@/lib/platform/page-sizes";
import { db, rows, transaction } from "@/lib/platform/postgres/database";
import { processState, runtime } from "@/lib/platform/process/runtime";
import { byName, JUMPS, type JumpName } from "./names";
import { labList, newLabPost, saveLabPosts } from "./posts";
import { SCHEME } from "./schemes";
import { freshExpiry } from "./scratch";

const POSTS = 120_000;
const POSTS_PER_TRANSACTION = 4000;
const PAGES = [1, 500, 1000, 2000, 3000, 4000, 5000, 6000];
/** How far a pager that holds a cursor offers to jump. */
const RELATIVE_PAGES = 10;
const ROUNDS = 7;
const START = Date.UTC(2024, 0, 1);

export const depthSchema = z.object({
  posts: z.int(),
  warmSource: z
    .enum(["redis", "postgres"])
    .describe("Where `slices` found its keys. It is Redis only if Redis had all of them."),
  points: z.array(z.object({ page: z.int(), milliseconds: z.record(z.enum(JUMPS), z.number()) })),
});
export type Depth = z.output<typeof depthSchema>;

const timeOf = (post: number): number => START + post * 1000;
const firstPostOn = (page: number): number => POSTS - (page - 1) * LIMIT;

/** Each method does the same work: it turns a page's number into the ids that the page has now. */
const JUMP: Record<JumpName, (timeline: string, page: number) => Promise<Id[]>> = {
  async offset(timeline, page) {
    return (await SCHEME.offset.older({ timeline, limit: LIMIT, prefetch: 0 }, String(page))).ids;
  },
  async relative(timeline, page) {
    const from = Math.max(page - RELATIVE_PAGES, 1);
    const cursor = makeKey(timeOf(firstPostOn(from)), String(firstPostOn(from)));
    const found = await rows<{ post: Id }>(sql`
      select post from lab.posts
      where author = ${timeline} and status = 'published' and key <= ${bytes(cursor)}
      order by key desc limit ${LIMIT} offset ${(page - from) * LIMIT}`);
    return found.map(({ post }) => post);
  },
  coldSlices: async (timeline, page) => idsOf(await readPage(timeline, page, uncachedKeysBetween)),
  slices: async (timeline, page) => idsOf(await readPage(timeline, page, keysBetween)),
};

const idsOf = ({ keys }: Run): Id[] => keys.map(itemOf).reverse();

/** Takes a new pin each time, because OFFSET too gives the page as it is now. */
async function readPage(timeline: string, page: number, read: typeof keysBetween): Promise<Run> {
  const pin = await takePin(labList(timeline));
  const end = pin.size - (page - 1) * LIMIT;
  return read(pin, end - LIMIT, end);
}

/** Fills the caches for every page, and gives where a warm read then finds its keys. */
async function warmUp(timeline: string): Promise<Source> {
  let source: Source = "redis";
  for (const page of PAGES) {
    await readPage(timeline, page, keysBetween);
    await fillsSettled();
    if ((await readPage(timeline, page, keysBetween)).source !== "redis") source = "postgres";
  }
  return source;
}

const running = processState<{ measurement?: Promise<Depth> }>("lab.depth", () => ({}));

/** Visitors who ask at once share one measurement, and so do not slow each other's. */
export function measureDepth(): Promise<Depth> {
  const state = running();
  return (state.measurement ??= measure().finally(() => (state.measurement = undefined)));
}

async function measure(): Promise<Depth> {
  const timeline = (await findLongTimeline()) ?? (await fillLongTimeline());
  const warmSource = await warmUp(timeline);
  const samples = PAGES.map((page) => ({ page, times: byName(JUMPS, (): number[] => []) }));
  // Interleave the methods, so that other load on the machine affects each of them equally.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { page, times } of samples) {
      for (const jump of JUMPS) times[jump].push(await timeJump(jump, timeline, page));
    }
  }
  const median = (times: number[]): number => times.toSorted((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
  const points = samples.map(({ page, times }) => {
    return { page, milliseconds: byName(JUMPS, (jump) => median(times[jump])) };
  });
  return { posts: POSTS, warmSource, points };
}

async function timeJump(jump: JumpName, timeline: string, page: number): Promise<number> {
  const start = performance.now();
  const ids = await JUMP[jump](timeline, page);
  const milliseconds = performance.now() - start;
  if (ids.length !== LIMIT || ids[0] !== String(firstPostOn(page))) {
    throw new Error(`Page ${page} by ${jump} starts with the wrong post: ${ids[0]}`);
  }
  return milliseconds;
}

async function findLongTimeline(): Promise<string | undefined> {
  // A timeline of another length, left by another version of Dogear, is left to expire.
  const hasAllPosts = sql`(select max(post) from ${labPosts} where author = ${labTimelines.id}) = ${POSTS}`;
  const [row] = await db()
    .update(labTimelines)
    .set({ expiresAt: freshExpiry })
    .where(and(isNull(labTimelines.state), eq(labTimelines.isFilled, true), hasAllPosts))
    .returning({ id: labTimelines.id });
  return row?.id;
}

async function fillLongTimeline(): Promise<string> {
  const id = randomUUID();
  await db().insert(labTimelines).values({ id, isFilled: false, expiresAt: freshExpiry });
  for (let done = 0; done < POSTS; done += POSTS_PER_TRANSACTION) {
    const added = Array.from({ length: POSTS_PER_TRANSACTION }, (_, index) => {
      const post = done + index + 1;
      return newLabPost(id, String(post), timeOf(post), String(post));
    });
    await transaction(() => saveLabPosts({ added }));
  }
  // Redis takes a slice only once it has gone unchanged for a while.
  const quiet = runtime().redis && sleep(tuning().quietMs);
  // Vacuum, so that OFFSET is measured at its best, with an index-only scan.
  await db().execute(sql`vacuum (analyze) ${labPosts}, entries`);
  await quiet;
  await db().update(labTimelines).set({ isFilled: true }).where(eq(labTimelines.id, id));
  return id;
}
