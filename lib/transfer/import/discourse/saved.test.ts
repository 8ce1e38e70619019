// Topics that were saved as files.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ANONYMOUS } from "@/lib/accounts/viewer";
import { findRedirect } from "@/lib/transfer/records/old-urls";
import { actAs, anonymous } from "@/test/api";
import { minute, times } from "@/test/content";
import { postsOf, statusOf, threadIdOf, threadOf } from "@/test/discourse/read-back";
import { category, filesOf, liked, topic, uploadPath, user } from "@/test/discourse/topics";
import { countContent, expectRefusal, fileWith, folderWith, SAVINGS, zipWith } from "@/test/inputs";
import { picture } from "@/test/media";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { importPath } from "../import-path";

setUpSite({ redis: false });

const load = (topics, others = {}, options = {}) =>
  importPath(folderWith({ ...filesOf(...topics), ...others }), options);
const listOf = (...categories) => ({
  "categories.json": JSON.stringify({ category_list: { categories } }),
});
const forumAt = async (slug, reader = anonymous) => (await reader.get(`/forums/${slug}`)).forum;
const poll = (name, votes, fields = {}) => ({
  name,
  options: votes.map((count, at) => ({ html: `<b>${name}</b> &amp; ${at}`, votes: count })),
  ...fields,
});

describe("a topic", () => {
  const quote = `<aside class="quote" data-username="bo.b" data-post="2" data-topic="10"><blockquote>Hm</blockquote></aside><p>So</p>`;
  const whole = topic(
    10,
    [
      {
        cooked: `<p>Hello <a class="mention" href="/u/taken">@taken</a></p>`,
        name: "Ada L",
        ...liked(3),
      },
      { by: "bo.b", accepted_answer: true, version: 2, updated_at: minute(500) },
      { post_type: 3, cooked: "" },
      {
        by: "taken",
        post_number: 6,
        reply_to_post_number: 2,
        cooked: quote,
        created_at: minute(0),
      },
      { post_number: 7, reply_to_post_number: 5 },
      { post_number: 8, reply_to_post_number: 6 },
    ],
    {
      title: "Hi :tada: std::wave:x",
      tags: ["how-to", { name: "c++" }],
      closed: true,
      pinned_at: minute(20),
      views: 70,
    },
  );

  test("comes whole, as its preview says, and adds nothing the second time", async () => {
    const local = await actAs("taken");
    const counts = {
      format: "discourse",
      accounts: 3,
      threads: 1,
      posts: 5,
      likes: 3,
      skipped: 1,
      reasons: { notice: 1 },
    };
    const before = await countContent();
    expect(await load([whole], {}, { isDryRun: true })).toMatchObject(counts);
    expect(await countContent()).toEqual(before);
    expect(await load([whole])).toMatchObject(counts);
    await runJobs();

    const [first, answer, quoting, toDeleted, toQuoting] = await postsOf(10);
    const stranger = `taken_${user("taken").id}`;
    expect(await threadOf(10)).toMatchObject({
      title: "Hi 🎉 std::wave:x",
      forum: "category-5",
      locked: true,
      pinned: true,
      answerId: answer.id,
    });
    expect(first).toMatchObject({
      author: { handle: "ada", name: "Ada L" },
      counts: { likes: 3, views: 70 },
      editedAt: null,
    });
    for (const part of [`href="/u/${stranger}"`, "/tags/how_to", "/tags/cpp"])
      expect(first.html).toContain(part);
    expect(answer).toMatchObject({
      author: { handle: "bo_b" },
      editedAt: minute(500),
      quotedBy: [{ id: quoting.id }],
    });
    expect(quoting).toMatchObject({ author: { handle: stranger }, replyToId: answer.id });
    expect(toQuoting.answered.excerpt).toBe("So");
    expect(toDeleted).toMatchObject({
      replyToId: null,
      replyToUrl: "https://forum.example/t/10/5",
    });

    await local.send("PUT", `/posts/${first.id}/like`);
    const again = await load([whole]);
    expect(again).toMatchObject({ accounts: 0, threads: 0, posts: 0 });
    expect([again.likes, again.updated]).toEqual([undefined, undefined]);
    await runJobs();
    expect((await postsOf(10))[0].counts).toMatchObject({ likes: 4, views: 70 });
    expect(await findFaults()).toEqual([]);
  });

  test("keeps its old links", async () => {
    await load([whole]);
    const [first, second, sixth] = await postsOf(10);
    const expected = {
      "/t/any-slug/10": `/t/${first.id}`,
      "/t/10?page=2": `/t/${first.id}`,
      "/t/topic-10/10/1": `/t/${first.id}`,
      "/forum/t/topic-10/10/2/?u=ada": `/p/${second.id}`,
      "/t/10/6": `/p/${sixth.id}`,
      "/t/topic-10/10/5": `/p/${second.id}`,
      "/c/parent/child/5/l/latest": "/f/category-5",
      "/c/5-old": "/f/category-5",
      "/u/Bo.B": "/u/bo_b",
      "/u/ada/summary": "/u/ada",
      "/u/taken/activity": `/u/taken_${user("taken").id}`,
      "/tag/how-to": "/tags/how_to",
      ...Object.fromEntries(
        [
          "/t/x/99",
          `/t/${first.id}`,
          "/c/none/99",
          "/u/taken",
          "/u/ada",
          "/u/ada/followers",
          "/u/%00",
          "/u/%",
        ].map((it) => [it, undefined]),
      ),
    };
    for (const [url, target] of Object.entries(expected))
      expect([url, await findRedirect(url)]).toEqual([url, target]);
  });

  test("of another forum does not take those links", async () => {
    await load([whole]);
    const other = topic(10, [{ id: 1, cooked: `<a href="/t/x/10">Self</a>` }]);
    expect(await load([other], {}, { forum: "other" })).toMatchObject({
      threads: 1,
      warnings: { old_url_taken: 1 },
    });
    const [id] = await anonymous.walk("/forums/other/threads");
    expect((await anonymous.get(`/posts/${id}`)).post.html).toContain(
      "https://forum.example/t/x/10",
    );
  });

  test("has its polls with their results, unless those were hidden", async () => {
    const cooked = `<p>Vote</p><div class="poll" data-poll-name="a"><ul><li>Shown below</li></ul><div class="poll-info">0 voters</div></div>`;
    const polls = [
      poll("a", [4, 1], { type: "multiple", status: "closed", voters: 4 }),
      poll("b", [2, 2], { results: "staff_only" }),
    ];
    expect(await load([topic(11, [{ cooked, polls }])])).toMatchObject({
      posts: 1,
      comments: 1,
      warnings: { hidden_results: 1 },
    });
    await load([topic(13, [{ cooked, polls: polls.slice(0, 1) }])]);
    expect(await postsOf(13)).toMatchObject([{ html: "<p>Vote</p>" }]);
    expect(await postsOf(11)).toMatchObject([
      {
        html: "<p>Vote</p>\n<ul>\n<li>Shown below</li>\n</ul>",
        poll: {
          options: [{ text: "a & 0", votes: 4 }, { votes: 1 }],
          multiple: true,
          isClosed: true,
          voters: 4,
        },
        firstComments: [
          { poll: { options: [{ text: "b & 0", votes: 0 }, { votes: 0 }], isClosed: false } },
        ],
      },
    ]);
  });

  test("gets its uploads in their places, also when they come with a later import", async () => {
    const [image, notes] = [uploadPath("a", "png"), uploadPath("b", "txt")];
    const cooked = `<p>Before</p><p><img src="${image}" alt="A [cat]"></p><p><a class="attachment" href="${notes}">notes.txt</a></p>`;
    const topics = [topic(12, [cooked])];
    expect(await load(topics)).toMatchObject({ warnings: { missing_file: 2 } });
    expect((await postsOf(12))[0].html).toContain(`href="https://forum.example${image}"`);

    const files = { [image]: await picture().png().toBuffer(), [notes]: '{"type":"post"}' };
    expect(await load(topics, files)).toMatchObject({ posts: 0, updated: 1 });
    const [{ html, media }] = await postsOf(12);
    expect(media).toMatchObject([
      { kind: "image", alt: "A [cat]", isInline: true },
      { kind: "file", name: "notes.txt" },
    ]);
    expect(html).not.toContain("forum.example");
    expect((await load(topics, files)).updated).toBeUndefined();
  });
});

describe("what was not public", () => {
  test("is skipped and counted", async () => {
    const secret = { cooked: "<p>Secret</p>", by: "insider" };
    const result = await load([
      topic(20, [
        "<p>Open</p>",
        { ...secret, post_type: 4 },
        { ...secret, hidden: true },
        { ...secret, deleted_at: minute(9) },
        { ...secret, post_type: 9 },
      ]),
      topic(21, [secret, secret], { archetype: "private_message", category_id: null }),
      topic(22, [secret], { visible: false }),
      topic(23, [{ ...secret, hidden: true }, secret]),
    ]);
    expect(result).toMatchObject({
      threads: 1,
      posts: 1,
      reasons: { whisper: 2, hidden: 4, private_message: 2, unlisted: 1 },
    });
    expect(await postsOf(20)).toMatchObject([{ html: "<p>Open</p>" }]);
    expect((await anonymous.call("GET", "/users/insider")).status).toBe(404);
  });

  test("goes to a closed forum, and never to an open one that has its slug", async () => {
    const admin = await actAs("root", "admin");
    await admin.send("POST", "/forums", { slug: "lounge", name: "Ours" });
    const list = listOf(
      category(31, "second", {
        position: 2,
        description_text: "About",
        subcategory_list: [category(32, "child")],
      }),
      category(30, "first", { position: 1 }),
      category(33, "lounge", {
        read_restricted: true,
        subcategory_list: [category(34, "corner", { subcategory_list: [category(35, "nook")] })],
      }),
    );
    const topics = [32, 33, 35, 36].map((id) => topic(id, [{}], { category_id: id }));
    expect(await load(topics, list, { forum: "all", isDryRun: true })).toMatchObject({
      threads: 1,
      reasons: { restricted: 2, unknown_category: 1 },
    });
    expect(await load(topics, list)).toMatchObject({
      threads: 3,
      readersOfForums: { first: ["everyone"], nook: ["staff"] },
      reasons: { unknown_category: 1 },
    });

    const slugs = (await anonymous.get("/forums", { limit: 100 })).items.map(
      ({ value }) => value.slug,
    );
    expect(slugs.slice(-4)).toEqual(["lounge", "first", "second", "child"]);
    expect(await forumAt("second")).toMatchObject({
      name: "SECOND",
      description: "About",
      color: "#0088cc",
    });
    expect(await forumAt("nook", admin)).toMatchObject({
      parent: "lounge-33",
      access: { read: ["staff"] },
    });
    expect([
      await statusOf(32),
      await statusOf(33),
      await statusOf(35),
      await statusOf(35, admin),
    ]).toEqual([200, 404, 404, 200]);
    for (const url of ["/t/x/33", "/c/lounge/33"])
      expect(await findRedirect(url, async () => ANONYMOUS)).toBeUndefined();
    expect(await findRedirect("/c/second/child")).toBe("/f/child");
  });

  test("refuses the import if its category's forum is here already, and open", async () => {
    await load([topic(37, [{}], { category_id: 37 })]);
    const list = listOf(category(37, "now-closed", { read_restricted: true }));
    await expect(
      load([topic(37, [{}], { category_id: 37 })], list, { isDryRun: true }),
    ).rejects.toThrow("has more readers");
    const before = await countContent();
    await expect(load([topic(38, [{ by: "late" }], { category_id: 37 })], list)).rejects.toThrow(
      "its forum category-37 has more readers",
    );
    expect(await countContent()).toEqual(before);
  });
});

describe("a file", () => {
  const long = topic(
    40,
    times(25, () => ({})),
  );
  const pageOf = (from, to) =>
    JSON.stringify({
      ...long,
      post_stream: { ...long.post_stream, posts: long.post_stream.posts.slice(from, to) },
    });
  const FAULTY = [
    ["cut.json", pageOf(0, 25).slice(0, 900), "the file is cut off"],
    ["short.json", pageOf(0, 20), "it holds only 20 of its topic's 25 posts"],
    [
      "error.json",
      '{"errors":["It is private."],"error_type":"not_found"}',
      "It says: It is private.",
    ],
    ["page.json", "<!DOCTYPE html><html><title>502</title></html>", "is a web page and not JSON"],
    ["404.json", '{"status":404,"error":"Not Found"}', "It says: Not Found"],
    ["4.json@print=true", "<html>Slow down</html>", "is a web page and not JSON"],
    ["empty.json", "", "is empty"],
  ];

  test.for(FAULTY)("such as %s is named with its fault", async ([name, content, words]) => {
    await expectRefusal(fileWith(content, name), new RegExp(`${name}.*${words}`));
    const result = await load([topic(41, [{}])], { [name]: content });
    expect(result).toMatchObject({
      reasons: { bad_item: 1 },
      problems: [expect.stringMatching(`^${name}: .*${words}`)],
    });
    expect([await threadIdOf(40), await statusOf(41)]).toEqual([undefined, 200]);
  });

  test("that should list the categories, and cannot be read, refuses the import", async () => {
    await expectRefusal(
      folderWith({ ...filesOf(topic(42, [{}])), "site.json": '{"categories":[{"id":5,' }),
      "site.json: the file is cut off",
    );
  });

  test.for(["categories.json?include_subcategories=true", "site.json.1", "mine.json"])(
    "such as %s is known for that list",
    async (name) => {
      await expectRefusal(
        folderWith({ ...filesOf(topic(42, [{}])), [name]: '{"category_list":{"cat' }),
        "the file is cut off",
      );
    },
  );

  test("that shows a topic or a post as private outweighs a copy that does not", async () => {
    const copies = {
      "z1.json": JSON.stringify(topic(43, [{}], { visible: false })),
      "z2.json": JSON.stringify(topic(44, [{}, { hidden: true }])),
    };
    expect(await load([topic(43, [{}]), topic(44, [{}, {}])], copies)).toMatchObject({
      posts: 1,
      reasons: { unlisted: 1, hidden: 1 },
      warnings: { no_categories: 1 },
    });
  });

  test("may be one page of a topic, beside the others in a zip", async () => {
    const zip = await zipWith({
      "a/page-2.json": pageOf(20, 25),
      "a/page-1.json": pageOf(0, 20),
      "again.json": pageOf(0, 20),
      "README.txt": "Hi",
    });
    expect(await importPath(zip)).toMatchObject({ threads: 1, posts: 25, skipped: 0 });
  });

  test.for([...SAVINGS.entries()])("saved in way %i reads the same", async ([at, [, save]]) => {
    const folder = folderWith({
      "t.json": save(JSON.stringify(topic(50 + at, ["<p>你好 😀</p>"]), null, 2)),
    });
    await importPath(join(folder, "t.json"));
    expect(await postsOf(50 + at)).toMatchObject([{ html: "<p>你好 😀</p>" }]);
  });
});
