import { sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { rows } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { idsOf } from "@/test/client";
import { addPosts, makeThread, minute, times } from "@/test/content";
import { newPerson } from "@/test/home";
import { upload } from "@/test/media";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { searchTuning } from "./find-keys";
import { highlight } from "./highlight";
import { indexPosts } from "./index-posts";
import { termsSchema } from "./terms";

const termsOf = (query) => termsSchema.parse(query);
const marked = (passage) =>
  passage.map(({ text, isMatch }) => (isMatch ? `[${text}]` : text)).join("");

test.for([
  ["I ride two Bikes.", "bike riding", "I [ride] two [Bikes]."],
  ["今天读书很好", "读书", "今天[读书]很好"],
  ["今天读书很好", "书", "今天读[书]很好"],
  ["哈哈哈哈。", "哈哈", "[哈哈哈哈]。"],
  ["red, then red wine", '"red wine"', "red, then [red wine]"],
  ["A Café", "cafe", "A [Café]"],
])("in %s, a search for %s marks %s", async ([text, query, expected]) => {
  expect(marked(await highlight(text, termsOf(query)))).toBe(expected);
});

test("a long text is cut around its first match, between whole characters", async () => {
  const text = marked(
    await highlight(`${"😀".repeat(500)}a needle${"😀".repeat(500)}`, termsOf("needle")),
  );
  expect(text).toMatch(/^…(😀){20,40}a \[needle\](😀){80,120}…$/u);
});

describe("a search", () => {
  setUpSite({ redis: false });
  let admin, ada;
  beforeAll(async () => {
    [admin, ada] = [await actAs("admin", "admin"), await newPerson()];
    Object.assign(searchTuning(), { run: 8, maxArrivals: 50 });
  });
  const find = (q, params, client = anonymous) => client.walk("/search", { q, ...params });
  async function write(bodies, fields) {
    const records = bodies.map((body, at) => ({
      author: "writer",
      body,
      publishedAt: minute(at),
      ...fields,
    }));
    const ids = await addPosts(admin, records);
    await runJobs();
    return ids;
  }

  test.for([
    ["我喜欢在图书馆里看书", "图书", true],
    ["我喜欢在图书馆里看书", "书馆里看", true],
    ["我喜欢在图书馆里看书", "馆", true],
    ["我喜欢在图书馆里看书", "看书，图书馆", true],
    ["图书和书馆", "图书馆", false],
    ["新的iPhone手机壳", "的iphone手", true],
    ["我买了iPhone15手机", "iphone", true],
    ["iPhone 16, 15 days late", "iphone15", false],
    ["《红楼梦》是名著", "《红楼梦》名著", true],
    ["an apple and a pear", "pear,apple", true],
    ["She was **running** late", "runs LATE", true],
    ["late, she was running", '"running late"', false],
    ["don't use C:\\temp & 'x' | !y", "don't C:\\temp 'x' !y", true],
    ["ＦＵＬＬ naïve", "full naive", true],
    ["[shown](https://a.example/target)", "href", false],
    ["Vitamin C", "C++", false],
    ["wine that is red", "„red wine“", false],
    ["green tea", "coffee or tea", true],
    ["green tea", "black coffee OR tea", false],
    ["green tea", "tea -green", false],
    ["green tea", 'tea -"tea green" -milk', true],
    ["绿茶和牛奶", "绿茶 -牛奶", false],
    ["it is -5 or so", "-5 or", true],
    ["| left | right |\n| - | - |", "right", true],
  ])("of %s for %s finds it: %s", async ([body, q, isFound]) => {
    const id = await ada.post({ body });
    expect((await find(q)).includes(id)).toBe(isFound);
  });

  test("for Chinese finds exactly the posts that have the characters in a row", async () => {
    const han = (minLength, maxLength) =>
      fc.string({ unit: fc.constantFrom(..."甲乙丙𠀀"), minLength, maxLength });
    const bodies = fc
      .sample(fc.array(han(1, 5), { minLength: 1, maxLength: 3 }), { seed: 1, numRuns: 40 })
      .map((runs) => runs.join("，"));
    const ids = await write(bodies);
    const property = fc.asyncProperty(han(1, 4), async (q) => {
      const truth = ids.filter((_, at) => bodies[at].includes(q)).reverse();
      expect(await find(q, { limit: 3 })).toEqual(truth);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test("finds a folded word, and does not show it", async () => {
    await write(["::: warning Ending\nThe butler\n:::"]);
    const { items } = await anonymous.get("/search", { q: "butler" });
    expect(items.map(({ value }) => marked(value.highlights.text))).toEqual(["Ending"]);
  });

  test("finds a phrase anywhere in the longest post, and takes the largest import", async () => {
    const distinct = (count) =>
      times(count, (at) => String.fromCodePoint(0x20000 + ((at * (1 + (at >> 13))) % 40_000)));
    const long = times(32_000, (at) =>
      String.fromCodePoint(0x5000 + ((at * (1 + (at >> 12))) % 9973)),
    );
    const [id, huge] = await write([long.join(""), `zebra ${distinct(250_000).join("")}`]);
    for (const from of [0, 16_180, 16_380, 31_990])
      expect(await find(long.slice(from, from + 10).join(""))).toEqual([id]);
    expect(await find("zebra")).toEqual([huge]);
  });

  test("narrows among the posts that an earlier release indexed, too", async () => {
    const thread = await makeThread(admin, 0);
    const [old, fresh] = await write(["narwhal", "narwhal"], { thread: thread.ref });
    await write(["narwhal"], { author: "outsider" });
    await rows(sql`
      update search_index set words = format($$narwhal:1 'thread:%s' 'forum:%s' 'author:%s'$$,
        thread_id, forum_id, posts.author_id)::tsvector
      from posts join threads on threads.id = thread_id where posts.id = post_id and post_id = ${old}`);
    for (const filter of [{ thread: thread.id }, { forum: thread.forum }, { author: "writer" }])
      expect(await find("narwhal", filter)).toEqual([fresh, old]);
  });

  test("narrows to a thread or an account, and a title belongs to the opening post", async () => {
    const thread = await makeThread(admin, 0);
    const [inside] = await write(["walrus"], { thread: thread.ref });
    const own = await ada.post({ body: "walrus", threadId: thread.id });
    const outside = await ada.post({ body: "walrus" });
    expect(await find("walrus", { thread: thread.id })).toEqual([own, inside]);
    const comment = await admin.post({ body: "tusk", parentId: inside });
    expect(await find("tusk", { thread: thread.id })).toEqual([comment]);
    expect(await find("walrus", { author: ada.handle })).toEqual([outside, own]);
    expect(await find("walrus", { author: ada.handle, thread: thread.id })).toEqual([own]);

    const { items } = await anonymous.get("/search", { q: thread.ref });
    expect(items.map(({ id, value }) => [id, marked(value.highlights.title)])).toEqual([
      [thread.id, `About [${thread.ref}]`],
    ]);
  });

  const threadsOf = (forum, titles, body = "text") =>
    addPosts(
      admin,
      titles.map((title, at) => ({
        type: "thread",
        forum,
        title,
        author: "writer",
        body,
        publishedAt: minute(at),
      })),
    );

  test("by relevance gives the whole title, other titles, and then texts, each with exact spellings first", async () => {
    const [exact, other] = await write(["In Łódź", "In lodz"]);
    const titled = await threadsOf("towns", ["łódź?", "Łódź by night", "Lodz by day"]);
    expect(await find("Łódź", { order: "relevance", limit: 2 })).toEqual([...titled, exact, other]);
    expect(await find("lodz", { order: "relevance" })).toEqual([
      titled[0],
      titled[2],
      titled[1],
      other,
      exact,
    ]);
    expect(await find("lodz", { order: "relevance", in: "titles" })).toEqual([
      titled[0],
      titled[2],
      titled[1],
    ]);
  });

  test.for([2, 2000])(
    "by relevance holds still, both ways, while posts and titles change (runs of %i)",
    async (run) => {
      searchTuning().run = run;
      onTestFinished(() => void (searchTuning().run = 8));
      const word = run === 2 ? "newt" : "toad";
      const texts = fc.sample(
        fc.constantFrom(word, `${word}s`, `a ${word}`, `a ${word}s`, "none"),
        { seed: run, numRuns: 14 },
      );
      const [threads, posts] = [
        await threadsOf("ponds", texts, word),
        await write(texts.filter((it) => it !== "none")),
      ];
      const search = (params) =>
        anonymous.get("/search", { q: word, order: "relevance", limit: 1, ...params });
      const { pin } = await search({});
      const truth = idsOf(await search({ pin, limit: 200 }));
      expect(truth.toSorted()).toEqual([...threads, ...posts].sort());

      const [writer, seen] = [await actAs("writer"), []];
      let page = await search({ pin });
      for (let step = 0; page.next; step++, page = await search({ cursor: page.next })) {
        seen.push(...idsOf(page));
        const text = texts[step % texts.length].replace("none", word);
        await admin.send("PATCH", `/threads/${threads[(step * 5) % threads.length]}`, {
          title: `${text} ${step}`,
        });
        await writer.send("PATCH", `/posts/${posts[(step * 3) % posts.length]}`, { body: text });
        if (step % 8 === 0) await writer.post({ body: word });
        await runJobs();
      }
      expect([...seen, ...idsOf(page)]).toEqual(truth);
      for (const id of truth.toReversed().slice(1))
        expect(idsOf((page = await search({ cursor: page.prev })))).toEqual([id]);
      expect(idsOf(await search({ pin, around: truth[9], limit: 3 }))).toEqual(truth.slice(9, 12));
    },
  );

  test.for(["newest", "relevance"])(
    "narrows to a forum, to dates and to media, in the order %s",
    async (order) => {
      const [word, forum] = [`lynx${order}`, `cats-${order}`];
      await admin.send("POST", "/forums", { slug: forum });
      await admin.send("POST", "/forums", { slug: `${forum}-sub`, parent: forum });
      const [first, second] = await threadsOf(`${forum}-sub`, ["A", "B"], word);
      const reply = await ada.post({
        threadId: first,
        body: word,
        media: [{ id: (await upload(ada)).id }],
      });
      const outside = await ada.post({ body: word });
      const narrowed = (params) => runJobs().then(() => find(word, { order, ...params }));
      expect(await narrowed({ forum })).toEqual([reply, second, first]);
      expect(await narrowed({ has: "media" })).toEqual([reply]);
      expect(await narrowed({ after: minute(1) })).toEqual([outside, reply, second]);
      expect(await narrowed({ before: minute(1) })).toEqual([first]);
      await admin.send("PATCH", `/threads/${first}`, { forum: (await makeThread(admin, 0)).forum });
      expect(await narrowed({ forum })).toEqual([second]);
    },
  );

  test("suggests accounts, forums and tags, and threads with a title like one that is typed", async () => {
    await admin.ingest([
      { type: "account", handle: "kestrel_fan" },
      { type: "account", handle: "kim", name: "Kim Kestrelson" },
      { type: "account", handle: "kestrel_spam", status: "suspended" },
      { type: "forum", slug: "birds", name: "Késtrels and owls" },
      { type: "forum", slug: "kestrel-staff", access: { read: ["staff"] } },
    ]);
    const [, , only] = await write(["#Kestrels", "#kestrels", "#kestrel_egg"]);
    const titles = ["How do I feed a young kestrel?", "How do I fix my bike?", "Kestrels at night"];
    const [feeding] = await threadsOf("birds", titles);
    await threadsOf("kestrel-staff", titles);
    await admin.remove(only);
    expect(await anonymous.get("/search/suggestions", { q: "Kestr" })).toMatchObject({
      accounts: [{ handle: "kestrel_fan" }, { handle: "kim" }],
      forums: [{ slug: "birds" }],
      tags: [{ tag: "kestrels", posts: 2 }],
    });
    expect(await anonymous.get("/search/suggestions", { q: "#kestr" })).toMatchObject({
      accounts: [],
      forums: [],
    });
    await runJobs();
    const { threads } = await anonymous.get("/search/similar-threads", {
      title: "Feeding kestrels",
    });
    expect(threads.map(({ id }) => id)).toEqual([feeding]);
  });

  test("holds still while posts come and go, and offers each new match once", async () => {
    const ids = (await write(times(6, () => "otter"))).reverse();
    const first = await anonymous.get("/search", { q: "otter", limit: 2 });
    const [backdated] = await write(["otter", "no match"]);
    await admin.remove(ids[1]);
    await runJobs();
    expect(await find("otter", { cursor: first.next, limit: 2 })).toEqual(ids.slice(2));
    const arrived = await anonymous.get("/search", { q: "otter", since: first.pin });
    expect([idsOf(arrived), arrived.total]).toEqual([[backdated], 1]);
    expect(await find("otter", { since: arrived.pin })).toEqual([]);

    await write(times(50, () => "filler"));
    const params = { q: "otter", since: first.pin };
    expect((await anonymous.call("GET", "/search", { params })).status).toBe(410);
  });

  test("gives nothing scheduled, removed, edited away or muted, even at an old pin before any job", async () => {
    const [reader, muted] = [await newPerson(), await newPerson()];
    await ada.post({ body: "heron", publishAt: "2999-01-01T00:00:00Z" });
    const [kept, deleted, edited] = [
      await ada.post({ body: "heron" }),
      await ada.post({ body: "heron" }),
      await ada.post({ body: "heron" }),
    ];
    await muted.post({ body: "heron" });
    await runJobs();
    const { pin } = await reader.get("/search", { q: "heron" });
    await reader.relate("PUT", "mute", muted);
    await admin.remove(deleted);
    await ada.call("PATCH", `/posts/${edited}`, { body: { body: "stork" } });
    expect(await find("heron", { pin }, reader)).toEqual([kept]);
    await runJobs();
    expect([await find("heron", {}, reader), await find("stork")]).toEqual([[kept], [edited]]);
  });

  test.for([
    [{}, 400, "q: is required"],
    [{ q: " ?! " }, 400, "q: must have a letter or a digit"],
    [{ q: "a".repeat(301) }, 400, "q: must be at most 300 characters"],
    [{ q: "a ".repeat(51) }, 400, "q: must have at most 50 terms"],
    [{ q: "-milk" }, 400, "q: must have a letter or a digit"],
    [{ q: "a", forum: "none" }, 404, "forum"],
    [
      { q: "a", order: "relevance", date: "2024-01-01" },
      400,
      "date: cannot be used with order=relevance",
    ],
    [{ q: "a\0" }, 400, "q: must not contain a NUL"],
    [{ q: "a", thread: "1" }, 404, "thread"],
  ])("with %o is refused", async ([params, status, message]) => {
    const answer = await anonymous.call("GET", "/search", { params });
    expect([answer.status, answer.body.error.message]).toEqual([
      status,
      expect.stringContaining(message),
    ]);
  });

  test("finds all of an import, whose indexing waits for other jobs", async () => {
    const ids = await addPosts(
      admin,
      times(1001, () => ({ author: "writer", body: "plover" })),
    );
    await indexPosts.run({ ids });
    expect(
      await rows(sql`select task_identifier as job from graphile_worker.jobs where priority > 0`),
    ).toEqual(times(2, () => ({ job: "index_backlog" })));
    await runJobs();
    expect(await find("plover", { limit: 200 })).toEqual(ids.toReversed());
  });

  test("is repaired by check", async () => {
    const [id] = await write(["pelican", ...times(20, () => "filler")]);
    await rows(sql`delete from search_index where post_id = ${id}`);
    expect(await find("pelican")).toEqual([]);
    expect(await findFaults({ repair: true })).toEqual([
      `The search index is wrong about post ${id}.`,
    ]);
    expect(await find("pelican")).toEqual([id]);
  });
});

describe("on the embedded database", () => {
  setUpSite({ redis: false, embedded: true });

  test("both languages are found", async () => {
    const id = await (await actAs("ada")).post({ body: "Reading 在图书馆" });
    expect(await anonymous.walk("/search", { q: "reads 图书馆" })).toEqual([id]);
  });
});
