import { beforeAll, expect, test } from "vitest";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { actAs } from "@/test/api";
import { newPerson } from "@/test/home";
import { runJobs, setUpSite } from "@/test/site";

setUpSite();
let admin;
beforeAll(async () => {
  admin = await actAs("root", "admin");
  await admin.send("POST", "/forums", { slug: "general" });
});

async function muting(...words) {
  const person = await newPerson();
  await person.send("PUT", "/me/muted-words", { words });
  return person;
}
const startThread = async (author, title) =>
  (await author.send("POST", "/forums/general/threads", { title, body: "First" })).thread.id;
const statesOf = async (reader, path, params) =>
  (await reader.get(path, params)).items.map(({ state }) => state);

test("a post with a muted word keeps its slot, hidden, in English and Chinese, unless it is one's own", async () => {
  const [ada, bo] = [await muting("cat", "world cup", "剧透"), await newPerson()];
  const threadId = await startThread(bo, "Anything");
  const cases = [
    ["My **CAT**!", "hidden"],
    ["A category", "live"],
    ["The World\nCup", "hidden"],
    ["A cup of the world", "live"],
    ["小心有剧透哦", "hidden"],
    ["这部剧很透彻", "live"],
    ["[A link](https://example.org/cat)", "live"],
  ];
  for (const [body] of cases) await bo.post({ threadId, body });
  await ada.post({ threadId, body: "My own cat" });

  const path = `/threads/${threadId}/posts`;
  expect(await statesOf(ada, path)).toEqual(["live", ...cases.map(([, state]) => state), "live"]);
  expect(await statesOf(bo, path)).not.toContain("hidden");
  await ada.send("PUT", "/me/muted-words", { words: [] });
  expect(await statesOf(ada, path)).not.toContain("hidden");
});

test("feeds leave such a post out, and no quote, repost or comment shows it", async () => {
  const [ada, bo, cy] = [await muting("eels"), await newPerson(), await newPerson()];
  await ada.relate("PUT", "follow", bo);
  const place = { latitude: 1, longitude: 1 };
  const [muted, other] = [
    await bo.post({ body: "Zebra eels", place }),
    await cy.post({ body: "More eels" }),
  ];
  await bo.send("PUT", `/posts/${other}/repost`);
  const quote = await bo.post({ body: "Zebra quote", quoteId: other, place });
  await cy.post({ body: "Comment on eels", parentId: quote });
  await cy.post({ body: "An answer", parentId: muted });
  await cy.post({ body: "Zebra reply", threadId: await startThread(cy, "All about eels") });
  await runJobs();

  for (const [path, params] of [["/home"], ["/search", { q: "zebra" }], ["/nearby", place]]) {
    const page = await ada.get(path, params);
    expect(
      page.items.map(({ id }) => id),
      path,
    ).toEqual([quote]);
    expect(JSON.stringify(page), path).not.toContain("eels");
  }
  const answers = await ada.get(`/posts/${muted}/comments`);
  expect(JSON.stringify(answers)).toContain("An answer");
  expect(JSON.stringify(answers)).not.toContain("eels");
});

test("a thread whose title has a muted word is hidden in lists, is not counted as unread, and still opens", async () => {
  const [ada, bo] = [await muting("选举"), await newPerson()];
  await ada.send("PUT", "/forums/general/watch", { watching: true });
  const theirs = await startThread(bo, "今年的选举结果");
  await startThread(ada, "我对选举的看法");
  const plain = await startThread(bo, "今天的天气");
  await runJobs();

  const states = await statesOf(ada, "/forums/general/threads", { order: "newest", limit: 3 });
  expect(states).toEqual(["live", "live", "hidden"]);
  expect(await ada.walk("/me/unread")).toEqual([plain]);
  expect(JSON.stringify(await ada.get("/me/badges"))).toContain('"general":1');
  expect(await statesOf(ada, `/threads/${theirs}/posts`)).toEqual(["live"]);
});

test("such a post notifies only those who have not muted it", async () => {
  const [ada, bo, cy] = [await muting("spoiler"), await newPerson(), await newPerson()];
  const [own, threadId] = [await ada.post({}), await startThread(ada, "My spoiler thread")];
  await bo.post({ body: `A spoiler for @${ada.handle} and @${cy.handle}` });
  await bo.post({ body: "A spoiler", parentId: own });
  await bo.post({ body: "A spoiler", threadId });
  await bo.post({ body: `Hi @${ada.handle}`, threadId: await startThread(bo, "Spoiler talk") });
  await runJobs();
  expect([
    (await ada.get("/me/notifications")).total,
    (await cy.get("/me/notifications")).total,
  ]).toEqual([0, 1]);

  await bo.post({ body: "Harmless", threadId });
  await runJobs();
  expect((await ada.get("/me/notifications")).total).toBe(1);
});

test("a member with no muted words pays no query for them", async () => {
  const [ada, bo] = [await muting("word"), await newPerson()];
  const threadId = await startThread(bo, "Cost");
  const queriesOf = async (reader) => {
    const paths = [`/threads/${threadId}/posts`, "/threads", "/home", "/me/badges"];
    const { queries } = await recordQueries(() =>
      Promise.all(paths.map((path) => reader.get(path))),
    );
    return queries.filter(({ text }) => /^select "muted_words"|as shown/.test(text));
  };
  expect(await queriesOf(bo)).toEqual([]);
  expect(await queriesOf(ada)).not.toEqual([]);
});

test("the list is trimmed and bounded, and an export carries it", async () => {
  const ada = await muting(" cat ", "cat", "狗");
  expect(await ada.get("/me/muted-words")).toEqual({ words: ["cat", "狗"] });
  for (const words of [["!!"], ["a".repeat(101)], Array.from({ length: 101 }, (_, n) => `w${n}`)])
    expect((await ada.call("PUT", "/me/muted-words", { body: { words } })).status).toBe(400);

  const record = JSON.parse((await ada.get("/me/export")).split("\n")[0]);
  await admin.ingest([{ ...record, handle: "moved" }]);
  expect(await (await actAs("moved")).get("/me/muted-words")).toEqual({ words: ["cat", "狗"] });
});
