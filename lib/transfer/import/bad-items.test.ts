import { sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAX_IMPORT_PROBLEMS, MAX_MAIL_BYTES } from "@/lib/platform/limits";
import { rows } from "@/lib/platform/postgres/database";
import { anonymous } from "@/test/api";
import { outbox, script, STATUSES, toot, tweet } from "@/test/archives";
import { toLines } from "@/test/client";
import { times, uniqueName } from "@/test/content";
import { expectRefusal, fileWith, folderWith } from "@/test/inputs";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { importPath } from "./import-path";

setUpSite({ redis: false });

const load = (files, options) =>
  importPath(folderWith(files), {
    as: uniqueName("owner"),
    forum: uniqueName("forum"),
    ...options,
  });

const mail = (id, body, date = "Tue, 1 Dec 2020 10:00:00 +0000") =>
  `From -\nFrom: ada@lists.example\nDate: ${date}\nMessage-ID: <${id}@a>\nReferences: <0@a>\n\n${body}\n\n`;
const row = (id, fields) => `<row Id="${id}" CreationDate="2020-01-01T00:00:00.000" ${fields} />`;
const question = (id, body) => row(id, `PostTypeId="1" Title="Why" Body="${body}"`);
const answer = (id, parent) => row(id, `PostTypeId="2" ParentId="${parent}" Body="So"`);
const dump = (...posts) => ["<posts>", ...posts, "</posts>"].join("\n");
const HUGE = "x ".repeat(2 ** 19 + 1);

describe("an item that cannot be read", () => {
  test.for([
    [
      "outbox.json",
      "item 2: published",
      () => outbox([toot(1), toot(2, { published: "never" }), toot(3)]),
    ],
    ["outbox.json", "item 2: Invalid input", () => outbox([toot(1), null, toot(3)])],
    [
      "tweets.js",
      "item 2: created_at",
      () => script("tweets", [tweet(1), tweet(2, { created_at: "" }), tweet(3)]),
    ],
    [
      "tweets.js",
      "item 2: body: must be at most 1 MB",
      () => script("tweets", [tweet(1), tweet(2, { full_text: HUGE }), tweet(3)]),
    ],
    [
      "1.csv",
      'line 3: "03-04" is not a whole date',
      () => "id,正文,日期\n1,a,2020-01-01\n2,b,03-04\n3,c,2020-01-01\n",
    ],
    [
      "1.json",
      "item 2: the id is missing",
      () =>
        JSON.stringify({
          weibo: [1, null, 3].map((id) => ({ id, text: "a", created_at: "2020-01-01" })),
        }),
    ],
    ["list.mbox", "line 9: Date", () => mail(1, "a") + mail(2, "b", "never") + mail(3, "c")],
    [
      "list.mbox",
      "line 1: body: must be at most 1 MB",
      () => mail(1, HUGE) + mail(2, "b") + mail(3, "c"),
    ],
    [
      "list.mbox",
      "line 9: the message is larger",
      () => mail(1, "a") + mail(2, `${HUGE}\n`.repeat(MAX_MAIL_BYTES / 2 ** 20)) + mail(3, "c"),
    ],
    [
      "Posts.xml",
      "line 3: PostTypeId is missing",
      () => dump(question(1, "a"), row(2, ""), answer(3, 1)),
    ],
    [
      "Posts.xml",
      "line 3: Title is missing",
      () => dump(question(1, "a"), row(2, 'PostTypeId="1"'), answer(3, 1)),
    ],
  ])("is skipped and named: %s %s", async ([name, words, content]) => {
    const result = await load({ [name]: content() });
    expect(result).toMatchObject({ posts: 2, skipped: 1, reasons: { bad_item: 1 } });
    expect(result.problems).toEqual([expect.stringContaining(`${name} ${words}`)]);
  });

  test("is skipped in a list of follows", async () => {
    const result = await load({ "follows.csv": "Account address\nnobody\nbo@other.example\n" });
    expect(result).toMatchObject({ follows: 1, problems: [expect.stringContaining("line 2")] });
  });

  test("is always counted, and only the first few are named, briefly", async () => {
    const bad = times(50, (n) => tweet(n + 2, { created_at: "\u009b😀".repeat(500) }));
    const files = { "tweets.js": script("tweets", [tweet(1), ...bad]) };
    const result = await load(files);
    expect(result).toMatchObject({ posts: 1, skipped: 50 });
    expect(result.problems).toEqual(
      times(MAX_IMPORT_PROBLEMS, () => expect.stringMatching(/^\P{Cc}{300}$/u)),
    );
    expect((await load(files, { isDryRun: true })).problems).toEqual(result.problems);
  });
});

describe("an unknown part of an item", () => {
  async function postsOf(files) {
    const as = uniqueName("owner");
    const result = await load(files, { as });
    const { items } = await anonymous.get(`/users/${as}/posts`, { order: "oldest" });
    return { result, posts: items.map(({ value }) => value) };
  }
  const link = (url) => `<p><a href="${url}" rel="nofollow ugc">${url}</a></p>`;

  test("does not include a Mastodon attachment of type Link, which is kept as one link", async () => {
    const href = "https://example.org/";
    const attachment = [{ type: "Link", href }];
    const { result, posts } = await postsOf({
      "outbox.json": outbox([
        toot(1, { attachment }),
        toot(2, { attachment, content: link(href) }),
      ]),
    });
    expect(posts.map(({ html }) => html)).toEqual([`<p>Toot 1</p>\n${link(href)}`, link(href)]);
    expect(result.warnings).toBeUndefined();
  });

  test("is left out of a Mastodon note, and never makes it public", async () => {
    const actor = { id: "https://social.example/users/ada", preferredUsername: "ada", icon: 1 };
    const { result, posts } = await postsOf({
      "actor.json": JSON.stringify(actor),
      "outbox.json": outbox([
        toot(1, {
          attachment: [{ type: "Hologram" }],
          oneOf: [7],
          updated: "soon",
          inReplyTo: "https://",
        }),
        toot(2, { inReplyTo: { id: `${STATUSES}/1` } }),
        toot(3, { to: [{ type: "Circle" }] }),
      ]),
    });
    expect(posts).toMatchObject([{ html: "<p>Toot 1</p>" }, { replyToId: posts[0].id }]);
    expect(result).toMatchObject({ private: 1, skipped: 0, warnings: { unknown_part: 6 } });
  });

  test("is left out of a tweet, whose other parts are kept", async () => {
    const urls = [{ indices: [] }, { url: "https://t.co/a", expanded_url: "https://a.example/" }];
    const odd = { extended_entities: { media: [{ type: "space" }] }, edit_info: "none" };
    const { result, posts } = await postsOf({
      "tweets.js": script("tweets", [
        tweet(1, { full_text: "https://t.co/a", entities: { urls }, ...odd }),
      ]),
    });
    expect(posts).toMatchObject([{ html: link("https://a.example/") }]);
    expect(result).toMatchObject({ skipped: 0, warnings: { unknown_part: 3 } });
  });
});

describe("when Postgres refuses one post", () => {
  async function failOnPoison(code) {
    await rows(
      sql.raw(`create function poison() returns trigger language plpgsql as
        $$ begin raise 'poisoned' using errcode = '${code}'; end $$`),
    );
    onTestFinished(() => rows(sql`drop function poison cascade`));
    await rows(sql`create trigger poison before insert on posts
      for each row when (new.html = '<p>poison</p>') execute function poison()`);
  }
  const tweets = times(150, (n) => tweet(n + 1, n === 60 ? { full_text: "poison" } : {}));

  test("the rest of its batch is imported in order, and counted once", async () => {
    await failOnPoison("program_limit_exceeded");
    const as = uniqueName("owner");
    expect(await load({ "tweets.js": script("tweets", tweets) }, { as })).toMatchObject({
      accounts: 1,
      posts: 149,
      unchanged: 0,
      reasons: { bad_item: 1 },
      problems: ["tweets.js item 61: poisoned"],
    });
    const { items } = await anonymous.get(`/users/${as}/posts`, { order: "oldest", limit: 200 });
    expect(items.map(({ value }) => value.html)).toEqual(
      times(150, (n) => `<p>Tweet ${n + 1}</p>`).toSpliced(60, 1),
    );
  });

  test("what hangs from it is skipped too", async () => {
    await failOnPoison("check_violation");
    const result = await load({
      "Posts.xml": dump(question(1, "poison"), question(2, "a"), answer(3, 1), answer(4, 2)),
      "Comments.xml": `<comments>${row(1, 'PostId="3" Text="a"')}${row(2, 'PostId="4" Text="b"')}</comments>`,
    });
    expect(result).toMatchObject({ threads: 1, posts: 2, comments: 1 });
    expect(result.reasons).toEqual({ bad_item: 1, no_parent: 2 });
  });

  test.for(["admin_shutdown", "disk_full", "insufficient_privilege", "read_only_sql_transaction"])(
    "with %s, which is no fault of the post, the import fails",
    async (code) => {
      await failOnPoison(code);
      await expect(load({ "tweets.js": script("tweets", tweets) })).rejects.toMatchObject({
        cause: { message: "poisoned" },
      });
    },
  );

  test("of a file of records, the import fails", async () => {
    await failOnPoison("check_violation");
    const records = ["a", "poison"].map((body) => ({ type: "post", body }));
    await expectRefusal(fileWith(toLines(records)), "insert into");
  });
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
