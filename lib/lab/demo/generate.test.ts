import { expect, test } from "vitest";
import { generateDemo } from "./generate";
import { LONG_THREAD_REF } from "./script/long-thread";

const NOW = Date.UTC(2026, 0, 1);
const generate = (seed) => [...generateDemo(seed, NOW)];
const records = generate(1);
const posts = records.filter(({ type }) => type === "post" || type === "thread");
const replies = posts.filter(({ thread }) => thread === LONG_THREAD_REF);

test("a seed always gives the same content, and another seed gives other content", () => {
  const [once, again, other] = [records, generate(1), generate(2)].map((it) => JSON.stringify(it));
  expect(once === again).toBe(true);
  expect(once === other).toBe(false);
});

test("the demo has a thread of 50,000 replies, both languages, and no post from the future", () => {
  expect(replies).toHaveLength(50_000);
  expect(posts.some(({ body }) => /\p{Script=Han}/u.test(body))).toBe(true);
  const texts = records.filter((record) => "body" in record);
  expect(texts.filter(({ body, publishedAt }) => publishedAt > NOW || /[{}]/.test(body))).toEqual(
    [],
  );
  expect(new Set(posts.map(({ ref }) => ref)).size).toBe(posts.length);
});

test("no post is older than one that it answers, quotes, reposts or links to", () => {
  const dates = new Map(posts.map(({ ref, publishedAt }) => [ref, publishedAt]));
  const early = posts.filter(({ thread, parent, quote, repost, body, publishedAt }) => {
    const linked = [...body.matchAll(/\/ref:([\w-]+)/g)].map(([, ref]) => ref);
    return [thread, parent, quote, repost, ...linked].some(
      (ref) => ref && !(dates.get(ref) <= publishedAt),
    );
  });
  expect(early).toEqual([]);
});

test("the scripted replies start page 1000", () => {
  const inOrder = replies.toSorted((a, b) => a.publishedAt - b.publishedAt);
  expect(inOrder[19_979].body).toMatch(/^Finished the second volume/);
});

test("no two threads have the same title, and every picture has alt text", () => {
  const titles = posts.flatMap(({ title }) => title ?? []);
  expect(new Set(titles).size).toBe(titles.length);
  const media = posts.flatMap((post) => post.media ?? []);
  expect(media.length).toBeGreaterThan(0);
  expect(media.filter(({ alt }) => !alt || alt.includes("undefined"))).toEqual([]);
});
