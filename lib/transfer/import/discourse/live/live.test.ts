// Imports from a running forum.
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { bodyColumn } from "@/lib/content/posts/body";
import { rows } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { minute, times } from "@/test/content";
import { postsOf, statusOf, threadIdOf, threadOf } from "@/test/discourse/read-back";
import { ADMIN_KEY, startDiscourse } from "@/test/discourse/server";
import { category, liked, topic, uploadPath, user } from "@/test/discourse/topics";
import { countContent } from "@/test/inputs";
import { picture } from "@/test/media";
import { configure, findFaults, runJobs, setUpSite } from "@/test/site";
import { importForum } from "./import-forum";

setUpSite({ redis: false });

const key = { key: ADMIN_KEY, username: "system" };
const OPEN = [category(5, "help")];
const permit = (type, name, id) => ({ permission_type: type, group_name: name, group_id: id });

async function start(content) {
  const forum = await startDiscourse({ categories: OPEN, topics: [], ...content });
  onTestFinished(forum.stop);
  return forum;
}

function load(forum, fields = {}, options = {}) {
  forum.requests.length = 0;
  return importForum(
    { address: forum.url, key: undefined, trusted: [forum.url], ...fields },
    options,
  );
}

const topicsFetched = ({ requests }) =>
  requests.flatMap(({ url }) => /^\/t\/(\d+)\.json/.exec(url)?.[1] ?? []).map(Number);

test("without a key, all that a visitor can read comes: every page, long topics, muted categories and profiles", async () => {
  const avatar = user("cy").avatar_template.replace("{size}", "240");
  const forum = await start({
    categories: [
      ...OPEN,
      category(6, "muted", { muted: true, parent_category_id: 5 }),
      category(7, "staff-room", { read_restricted: true }),
    ],
    topics: [
      topic(
        1,
        times(45, () => ({})),
      ),
      topic(
        2,
        times(45, () => ({})),
        { isMega: true },
      ),
      topic(3, [{ by: "cy", ...liked(2) }, { post_type: 4 }]),
      topic(4, [{}]),
      topic(5, [{}], { category_id: 6 }),
      topic(6, [{}], { category_id: 7 }),
    ],
    users: {
      cy: { bio_cooked: "<p>I <b>ride</b>.</p>", location: "Oslo", website: "https://cy.example" },
    },
    files: { [avatar]: await picture().png().toBuffer() },
  });
  const stages = new Set();
  const result = await load(forum, {}, { report: ({ stage }) => stages.add(stage) });

  expect(result).toMatchObject({ threads: 5, posts: 93, likes: 2, skipped: 0 });
  expect([...stages]).toEqual(["fetching", "reading", "writing"]);
  expect((await postsOf(2)).map(({ html }) => html)).toEqual(
    times(45, (at) => `<p>Post ${at + 1} of topic 2</p>`),
  );
  expect([(await threadOf(5)).forum, await threadIdOf(6)]).toEqual(["muted", undefined]);
  expect(await anonymous.get("/users/cy")).toMatchObject({
    account: {
      avatar: expect.stringContaining("/media/"),
      bio: "I **ride**.\n\n📍 Oslo",
      links: ["https://cy.example"],
    },
  });
});

test("a key adds sources, addresses, likers, groups and restricted categories, and goes to that origin alone", async () => {
  const [image, moved] = [uploadPath("c", "png"), uploadPath("d", "png")];
  const cdn = await start({
    files: {
      [image]: await picture().png().toBuffer(),
      [moved]: await picture(9, 9).png().toBuffer(),
    },
  });
  const untrusted = await start({});
  const images = [cdn.url + image, moved, untrusted.url + uploadPath("e", "png")]
    .map((it) => `<img src="${it}">`)
    .join("");
  const forum = await start({
    categories: [
      category(10, "news", { group_permissions: [permit(3, "jeder", 0), permit(1, "team", 3)] }),
      category(11, "club", {
        read_restricted: true,
        group_permissions: [permit(2, "members", 41), permit(1, "riders", 42)],
      }),
    ],
    topics: [
      topic(
        10,
        [
          { raw: "_Mine_", cooked: "<p><em>Mine</em></p>", ...liked(4) },
          { post_type: 4, cooked: "<p>Secret</p>" },
        ],
        { category_id: 10 },
      ),
      topic(11, [images], { category_id: 11 }),
      topic(12, [{}], { category_id: 10, visible: false }),
    ],
    users: {
      di: { email: "di@forum.example" },
      ed: { email: "ed@forum.example", suspended_till: "3025-01-01T00:00:00Z" },
      flo: { email: "flo@forum.example", active: false },
      lurker: { email: "lurker@forum.example" },
      never: { email: "never@forum.example", active: false },
    },
    groups: [
      { id: 3, name: "team", automatic: true, members: ["di"] },
      { id: 41, name: "members", members: ["lurker"] },
      { id: 42, name: "riders", full_name: "The riders", members: ["ed", "flo", "di"] },
    ],
    likers: { 10_001: ["di", "ed", "flo"] },
    files: { [moved]: cdn.url + moved },
  });
  const result = await load(forum, { key, trusted: [forum.url, cdn.url] });
  await runJobs();

  expect(result).toMatchObject({
    threads: 2,
    posts: 2,
    likes: 4,
    reasons: { whisper: 1, unlisted: 1 },
    warnings: { missing_file: 1 },
  });
  expect(cdn.requests).toEqual([image, moved].map((url) => ({ url, key: undefined })));
  expect(untrusted.requests).toEqual([]);

  const [first] = await postsOf(10);
  expect([first.counts.likes, (await anonymous.get(`/posts/${first.id}/likes`)).total]).toEqual([
    4, 3,
  ]);
  expect(await rows(sql`select ${bodyColumn} as body from posts where id = ${first.id}`)).toEqual([
    { body: "_Mine_" },
  ]);
  expect(
    await rows(
      sql`select handle, email, status, role from accounts join auth_users on auth_users.id = user_id order by 1`,
    ),
  ).toEqual([
    { handle: "di", email: "di@forum.example", status: "active", role: "member" },
    { handle: "ed", email: "ed@forum.example", status: "suspended", role: "member" },
    { handle: "lurker", email: "lurker@forum.example", status: "active", role: "member" },
  ]);

  const [admin, rider, outsider] = [
    await actAs("root", "admin"),
    await actAs("di"),
    await actAs("outsider"),
  ];
  const accessOf = async (slug) => (await admin.get(`/forums/${slug}`)).forum.access;
  expect(await accessOf("news")).toEqual({
    read: ["everyone"],
    reply: ["staff"],
    start: ["staff"],
  });
  expect(await accessOf("club")).toEqual({
    read: ["group-41", "riders"],
    reply: ["group-41", "riders"],
    start: ["riders"],
  });
  expect([await statusOf(11), await statusOf(11, outsider)]).toEqual([404, 404]);
  expect((await postsOf(11, rider))[0].media).toMatchObject([
    { isInline: true },
    { isInline: true },
  ]);

  // Neither does an import without the key count the likes twice, nor take down what it cannot see.
  expect(await load(forum)).toMatchObject({ posts: 0 });
  await runJobs();
  expect([(await postsOf(10))[0].counts.likes, await statusOf(11, rider)]).toEqual([4, 200]);
  expect(await findFaults()).toEqual([]);
});

test("a forum that only its members could read does not become public", async () => {
  const forum = await start({
    needsLogin: true,
    categories: [category(15, "inner")],
    topics: [topic(15, [{}], { category_id: 15 })],
  });
  await expect(load(forum)).rejects.toThrow("needs an admin's key");
  await expect(load(forum, { key: { ...key, key: "wrong" } })).rejects.toThrow(
    "does not accept the key",
  );
  expect(await load(forum, { key }, { forum: "all" })).toMatchObject({
    threads: 0,
    reasons: { restricted: 1 },
  });
  await load(forum, { key });
  expect([await statusOf(15), await statusOf(15, await actAs("member"))]).toEqual([404, 200]);
});

test("on the day of the move, only what has changed is fetched, and the posts here follow it", async () => {
  const closed = category(21, "closed", {
    read_restricted: true,
    group_permissions: [permit(1, "staff", 3)],
  });
  const votes = (count) => [
    {
      options: [
        { html: "A", votes: count },
        { html: "B", votes: 0 },
      ],
    },
  ];
  const forum = await start({
    categories: [...OPEN, closed],
    topics: [...times(8, (at) => topic(20 + at, [{}, {}, {}])), topic(28, [{ polls: votes(1) }])],
  });
  await load(forum, { key });
  expect(await load(forum, { key })).not.toHaveProperty("updated");
  expect(topicsFetched(forum)).toEqual([]);

  const admin = await actAs("root", "admin");
  await admin.send("PATCH", `/threads/${await threadIdOf(26)}`, { title: "Ours" });
  await (
    await actAs("ada")
  ).send("PATCH", `/posts/${(await postsOf(26))[1].id}`, { body: "Edited here" });
  const edited = { cooked: "<p>Edited there</p>", version: 2, updated_at: minute(900) };
  forum.content.topics = [
    topic(20, [{}, {}, {}], { views: 9 }),
    topic(21, [{}, edited, {}]),
    topic(22, [liked(1), { post_number: 3 }, { post_number: 4, accepted_answer: true }], {
      title: "Renamed",
      closed: true,
    }),
    topic(23, [{}, {}, {}], { category_id: 21 }),
    topic(24, [{}, {}, {}], { visible: false }),
    topic(26, [{}, edited, {}], { title: "Theirs" }),
    topic(27, [{}, {}, {}]),
    topic(28, [{ polls: votes(5) }, {}]),
    topic(29, [{}]),
  ];
  const changes = { threads: 1, posts: 3, likes: 1, updated: 5, removed: 7 };
  expect(await load(forum, { key }, { isDryRun: true })).toMatchObject(changes);
  expect(topicsFetched(forum).sort()).toEqual([21, 22, 23, 24, 25, 26, 28, 29]);
  expect(await statusOf(24)).toBe(200);
  expect(await load(forum, { key })).toMatchObject(changes);
  await runJobs();

  expect((await postsOf(20))[0].counts.views).toBe(9);
  expect((await postsOf(21))[1]).toMatchObject({
    html: "<p>Edited there</p>",
    editedAt: minute(900),
  });
  const left = await postsOf(22);
  expect(left.map(({ html }) => /\d/.exec(html)[0])).toEqual(["1", "3", "4"]);
  expect(await threadOf(22)).toMatchObject({
    title: "Renamed",
    locked: true,
    answerId: left[2].id,
  });
  expect([
    await statusOf(23),
    await statusOf(23, admin),
    await statusOf(24),
    await statusOf(25),
  ]).toEqual([404, 200, 404, 404]);
  expect([(await threadOf(26)).title, (await postsOf(26))[1].html]).toEqual([
    "Ours",
    "<p>Edited here</p>",
  ]);
  expect((await postsOf(28))[0].poll.options[0].votes).toBe(5);
  expect(await findFaults()).toEqual([]);
});

test("what turns private between two imports leaves the public, and comes back if it turns public again", async () => {
  const closed = category(61, "private", { read_restricted: true });
  const open = () => [
    topic(60, [{}, {}, {}], { tags: ["nice", "spammy"], publicTags: ["nice"] }),
    topic(61, [{}]),
    topic(62, [{}]),
  ];
  const forum = await start({ categories: [...OPEN, closed], topics: open() });
  const options = { forum: "one" };
  await load(forum, { key }, options);
  expect((await postsOf(60))[0].html).toMatch(/#nice<\/a><\/p>$/);

  forum.content.topics[0].post_stream.posts[1].hidden = true;
  forum.content.topics[1].category_id = 61;
  forum.content.topics[2].visible = false;
  expect(await load(forum, { key }, options)).toMatchObject({ removed: 3 });
  expect([(await postsOf(60)).length, await statusOf(61), await statusOf(62)]).toEqual([
    2, 404, 404,
  ]);

  forum.content.topics = open();
  expect(await load(forum, { key }, options)).toMatchObject({ posts: 0, updated: 3 });
  expect([(await postsOf(60)).length, await statusOf(61), await statusOf(62)]).toEqual([
    3, 200, 200,
  ]);
});

test.for([undefined, { ...key, username: "ada" }])(
  "with the key %j, what an admin's key fetched and may have turned private is not imported",
  async (lesser) => {
    const forum = await start({ topics: [topic(65, [{}])] });
    await load(forum, { key }, { isDryRun: true });
    forum.content.topics = [];
    expect(await load(forum, { key: lesser })).toMatchObject({
      threads: 0,
      warnings: { needs_key: 1 },
    });
  },
);

test("a later import follows a new answer, a redaction, a new name, a new address and a suspension", async () => {
  const forum = await start({
    topics: [
      topic(70, [
        { by: "gus", cooked: "<p>Call 555</p>" },
        { by: "hal", accepted_answer: true },
        { by: "ivy" },
      ]),
    ],
    users: {
      gus: { email: "gus@old.example" },
      hal: { email: "hal@forum.example" },
      ivy: { email: "ivy@forum.example", bio_cooked: "Ivy Smith" },
    },
  });
  await load(forum, { key });
  const { id } = user("ivy");
  forum.content.topics = [
    topic(70, [
      { by: "gus", cooked: "<p>Call me</p>", updated_at: minute(800) },
      { by: "hal" },
      { by: "anon1", user_id: id, accepted_answer: true },
    ]),
  ];
  forum.content.users = {
    gus: { email: "gus@new.example" },
    hal: { email: "hal@forum.example", suspended_till: "3025-01-01T00:00:00Z" },
    anon1: { id, email: "anon1@anonymized.invalid" },
  };
  expect(await load(forum, { key })).toMatchObject({ accounts: 0, posts: 0 });

  const [first, , third] = await postsOf(70);
  expect([first.html, (await threadOf(70)).answerId]).toEqual(["<p>Call me</p>", third.id]);
  expect(
    await rows(
      sql`select handle, bio, email, status from accounts left join auth_users on auth_users.id = user_id where handle in ('gus', 'hal', 'ivy', 'anon1') order by 1`,
    ),
  ).toEqual([
    { handle: "anon1", bio: "", email: null, status: "active" },
    { handle: "gus", bio: "", email: "gus@new.example", status: "active" },
    { handle: "hal", bio: "", email: "hal@forum.example", status: "suspended" },
  ]);
  await runJobs();
  expect(await findFaults()).toEqual([]);
});

test("it waits as long as a 429 asks, and sends a request that failed again", async () => {
  const forum = await start({ topics: [topic(30, [{}])] });
  const troubles = [{ status: 429, headers: { "retry-after": "1" } }, "drop", { status: 502 }];
  const arrivals = [];
  forum.interfere = (url) =>
    url === "/t/30.json" && arrivals.push(Date.now()) ? troubles.shift() : undefined;
  expect(await load(forum)).toMatchObject({ threads: 1, skipped: 0 });
  expect(arrivals).toHaveLength(4);
  expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(999);
});

test("an interrupted import writes nothing, and goes on where it stopped", async () => {
  const forum = await start({ topics: times(4, (at) => topic(40 + at, [{}])) });
  forum.interfere = (url) =>
    url === "/t/42.json" ? { status: 429, headers: { "retry-after": "86400" } } : undefined;
  const before = await countContent();
  await expect(load(forum)).rejects.toThrow("Import it again to go on");
  expect(await countContent()).toEqual(before);

  forum.interfere = (url) =>
    url === "/t/43.json" ? { status: 200, body: "<html>Oops</html>" } : undefined;
  expect(await load(forum)).toMatchObject({
    threads: 3,
    problems: [expect.stringMatching(/^topic 43: .*it is not JSON/)],
  });
  expect(topicsFetched(forum)).toEqual([42, 43]);
});

test("a redirect to another origin is not followed", async () => {
  const other = await start({});
  const forum = await start({ files: { "/categories.json": `${other.url}/categories.json` } });
  await expect(load(forum, { key, trusted: [forum.url, other.url] })).rejects.toThrow(
    `redirects to ${other.url}`,
  );
  expect([other.requests, forum.requests]).toEqual([
    [],
    [{ url: "/categories.json", key: undefined }],
  ]);
});

test("an admin previews an import and starts it, and its key is then forgotten", async () => {
  const [admin, forum] = [
    await actAs("root", "admin"),
    await start({ topics: [topic(50, [{}, { hidden: true }])] }),
  ];
  async function send(method, path, body) {
    await admin.send(method, `/site/import${path}`, body);
    await runJobs();
    return (await admin.get("/site/import")).import;
  }
  const body = { url: `${forum.url}/latest`, key: ADMIN_KEY };
  expect(
    (await (await actAs("mod", "moderator")).call("POST", "/site/import", { body })).status,
  ).toBe(403);
  expect(await send("POST", "", body)).toMatchObject({
    state: "failed",
    problem: expect.stringContaining("private IP address"),
  });
  expect([forum.requests, (await admin.call("POST", "/site/import/start")).status]).toEqual([
    [],
    409,
  ]);

  configure({ importOrigins: [forum.url] });
  const result = { threads: 1, posts: 1, reasons: { hidden: 1 } };
  const preview = await send("POST", "", body);
  expect(preview).toMatchObject({ name: forum.url, state: "previewed", result });
  expect([JSON.stringify(preview).includes(ADMIN_KEY), await threadIdOf(50)]).toEqual([
    false,
    undefined,
  ]);
  expect(await send("POST", "/start")).toMatchObject({ state: "done", result });
  expect([await statusOf(50), await rows(sql`select key from site_imports`)]).toEqual([
    200,
    [{ key: null }],
  ]);

  await admin.send("PUT", "/site/import?name=t.json", JSON.stringify(topic(51, [{}])));
  expect((await admin.call("POST", "/site/import", { body })).status).toBe(409);
  expect([await send("DELETE", ""), await threadIdOf(51)]).toEqual([null, undefined]);
});
