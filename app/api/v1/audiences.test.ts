// Groups, closed forums and posts for followers, as those who are let in meet them. `test/leaks` has the others.
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { actAs, anonymous } from "@/test/api";
import { idsOf } from "@/test/client";
import { makeThread, uniqueName } from "@/test/content";
import { newPerson, trimInbox } from "@/test/home";
import { configure, findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite();

let root;
beforeAll(async () => void (root = await actAs("root", "admin")));

async function newGroup(...people) {
  const slug = uniqueName("group");
  await root.send("POST", "/groups", { slug, name: "A group" });
  for (const { handle } of people) await root.send("PUT", `/groups/${slug}/members/${handle}`);
  return slug;
}
const newForum = async (fields) =>
  (await root.send("POST", "/forums", { slug: uniqueName("forum"), ...fields })).forum.slug;
const start = async (who, forum, fields) =>
  (
    await who.send("POST", `/forums/${forum}/threads`, {
      title: "A thread",
      body: "Opening",
      ...fields,
    })
  ).thread.id;
async function refusalOf(who, method, path, body) {
  const answer = await who.call(method, path, { body });
  return `${answer.status} ${answer.body?.error?.detail ?? answer.body?.error?.message ?? ""}`.trim();
}

test("a group has members, cannot take a built-in name, and stays while a forum names it", async () => {
  const ada = await newPerson();
  const slug = await newGroup(ada, ada);
  expect((await root.get(`/groups/${slug}`)).group).toMatchObject({
    name: "A group",
    counts: { members: 1 },
  });
  expect(await root.walk(`/groups/${slug}/members`)).toEqual([ada.id]);
  for (const taken of [slug, "staff"])
    expect(await refusalOf(root, "POST", "/groups", { slug: taken })).toMatch(/^409/);
  expect(await refusalOf(root, "PUT", `/groups/staff/members/${ada.handle}`)).toMatch(
    /^400 .* built in/,
  );
  expect(
    await refusalOf(root, "POST", "/forums", { slug: "a", access: { read: ["nobody"] } }),
  ).toBe("400 access: there is no group nobody");

  const forum = await newForum({ access: { reply: [slug] } });
  expect(await refusalOf(root, "DELETE", `/groups/${slug}`)).toBe("409 group_in_use");
  await root.send("DELETE", `/forums/${forum}`);
  await root.send("DELETE", `/groups/${slug}`);
  await root.send("POST", "/groups", { slug });
  expect(await root.walk(`/groups/${slug}/members`)).toEqual([]);
});

test("a forum says who may reply and who may start a thread, also at the moment that a draft is submitted", async () => {
  const [ada, bo] = [await newPerson(), await newPerson()];
  const forum = await newForum();
  const draft = await start(bo, forum, { draft: true });
  await root.send("PATCH", `/forums/${forum}`, {
    access: { start: ["staff"], reply: [await newGroup(ada)] },
  });
  const threadId = await start(root, forum);

  expect((await anonymous.get(`/forums/${forum}`)).forum).toMatchObject({
    isClosed: false,
    access: { read: ["everyone"] },
  });
  expect(await refusalOf(ada, "POST", `/forums/${forum}/threads`, { title: "A", body: "B" })).toBe(
    "403 may_not_start",
  );
  expect(await refusalOf(bo, "POST", `/posts/${draft}/submit`, {})).toBe("403 may_not_start");
  await ada.post({ threadId });
  for (const to of [{ threadId }, { parentId: threadId }])
    expect(await refusalOf(bo, "POST", "/posts", { body: "A", ...to })).toBe("403 may_not_reply");
  expect((await bo.get(`/threads/${threadId}`)).thread.mayReply).toBe(false);
});

test("a reader gets closed and open threads as one list, once each, while a forum is closed and opened", async () => {
  const ada = await newPerson();
  const group = await newGroup(ada);
  const forums = [
    await newForum(),
    await newForum({ access: { read: [group] } }),
    await newForum(),
  ];
  const ids = [];
  for (let at = 0; at < 9; at++)
    ids.unshift(await start(ada, forums[at % 3], { body: `#${group}` }));
  await runJobs();
  const paths = [
    `/users/${ada.handle}/threads`,
    `/users/${ada.handle}/replies`,
    `/tags/${group}/posts`,
  ];
  const firsts = await Promise.all(paths.map((path) => ada.get(path, { limit: 4 })));
  const countFor = async (who) => (await who.get(`/users/${ada.handle}`)).account.counts.threads;
  expect([await countFor(ada), await countFor(anonymous)]).toEqual([9, 6]);

  for (const [read, open] of [
    [group, 3],
    ["everyone", 6],
  ]) {
    await root.send("PATCH", `/forums/${forums[2]}`, { access: { read: [read] } });
    await runJobs();
    for (const [at, path] of paths.entries()) {
      const { next: cursor, pin } = firsts[at];
      expect([...idsOf(firsts[at]), ...(await ada.walk(path, { cursor, limit: 4 }))]).toEqual(ids);
      expect((await ada.get(path, { since: pin })).total).toBe(0);
      expect(await ada.walk(path, { limit: 2 })).toEqual(ids);
      expect(idsOf(await ada.get(path, { around: ids[4], limit: 3 }))).toEqual(ids.slice(3, 6));
      expect((await anonymous.get(path)).total).toBe(open);
    }
    expect((await ada.walk("/threads")).slice(0, 9)).toEqual(ids);
    expect(await findFaults()).toEqual([]);
  }
});

test("a dog-ear can be left on a closed item, also in a list that has no open one", async () => {
  const ada = await newPerson();
  const item = await start(ada, await newForum({ access: { read: ["members"] } }));
  const { list } = await ada.get(`/users/${ada.handle}/threads`);
  await ada.send("PUT", `/dog-ears/${list}`, { item, furthest: item });
  expect(await ada.get(`/dog-ears/${list}`)).toEqual({ dogEar: { item, furthest: item } });
});

test("points and lists follow a thread and its replies into a closed forum and out again", async () => {
  const [ada, bo] = [await newPerson(), await newPerson()];
  const [open, closed] = [await newForum(), await newForum({ access: { read: ["members"] } })];
  const [threadId, inside] = [await start(root, open), await start(root, closed)];
  const reply = await ada.post({ threadId });
  await bo.post({ parentId: reply });
  await bo.send("PUT", `/posts/${reply}/like`);

  for (const [move, points, listed] of [
    [() => undefined, 2, 1],
    [() => root.send("PATCH", `/threads/${threadId}`, { forum: closed }), undefined, 0],
    [() => root.send("PATCH", `/threads/${threadId}`, { forum: open }), 2, 1],
    [() => root.send("POST", "/moves", { ids: [reply], threadId: inside }), undefined, 0],
  ]) {
    await move();
    await runJobs();
    const { leaders } = await anonymous.get("/leaderboards/all");
    expect(leaders.find(({ account }) => account.id === ada.id)?.points).toBe(points);
    expect((await anonymous.get(`/users/${bo.handle}/replies`)).total).toBe(listed);
    expect((await ada.get(`/users/${bo.handle}/replies`)).total).toBe(1);
  }
  expect(await findFaults()).toEqual([]);
});

test("a forum's own moderator acts in it and in its subforums, and nowhere else", async () => {
  const [mod, ada] = [await newPerson(), await newPerson()];
  const [parent, other] = [
    await newForum({ access: { read: [await newGroup(ada)] } }),
    await newForum(),
  ];
  const [inside, outside] = [await start(ada, await newForum({ parent })), await start(ada, other)];
  await root.send("PUT", `/forums/${parent}/moderators/${mod.handle}`);
  await root.send("PATCH", "/rules", { reports: 1 });
  for (const id of [inside, outside])
    await root.send("PUT", `/posts/${id}/report`, { reason: "Bad" });

  const { items } = await mod.get("/reviews");
  expect(items.map(({ value }) => value.post.id)).toEqual([inside]);
  const foreign = (await root.get("/reviews")).items.find(
    ({ value }) => value.post.id === outside,
  ).id;
  expect(
    await refusalOf(mod, "PUT", `/reviews/${foreign}/decision`, { outcome: "approved" }),
  ).toMatch(/^404/);
  await mod.send("PUT", `/reviews/${items[0].id}/decision`, { outcome: "approved" });

  await mod.send("PATCH", `/threads/${inside}`, { locked: true });
  await mod.post({ threadId: inside });
  await mod.send("POST", `/posts/${inside}/take-down`);
  await mod.send("POST", `/posts/${inside}/restore`);
  const reply = await ada.post({ threadId: outside });
  const [own, byStaff] = [
    await mod.post({ threadId: inside }),
    await root.post({ threadId: inside }),
  ];
  await ada.send("PUT", `/posts/${own}/report`, { reason: "Rude" });
  expect(await mod.walk("/reviews")).toEqual([]);
  await root.send("POST", `/posts/${own}/take-down`);
  await mod.send("POST", "/moves", {
    ids: [byStaff],
    newThread: { forum: parent, title: "Split" },
  });
  for (const [method, path, body] of [
    ["PATCH", `/threads/${outside}`, { locked: true }],
    ["POST", `/posts/${outside}/take-down`],
    ["POST", "/moves", { ids: [reply], threadId: inside }],
    ["PUT", `/users/${ada.handle}/status`, { status: "suspended" }],
    ["GET", "/audit-log"],
    ["POST", `/posts/${own}/restore`],
    ["POST", `/posts/${byStaff}/take-down`],
  ])
    expect(await refusalOf(mod, method, path, body), path).toMatch(/^403/);

  await root.send("DELETE", `/forums/${parent}/moderators/${mod.handle}`);
  expect(await refusalOf(mod, "GET", `/threads/${inside}`)).toMatch(/^404/);
});

test("a suspension, also one that turns an applicant away, lets nobody into what is for members", async () => {
  const ada = await newPerson();
  const thread = await start(root, await newForum({ access: { read: ["members"] } }));
  await root.send("PUT", `/users/${ada.handle}/status`, { status: "suspended" });
  expect(await refusalOf(ada, "GET", `/threads/${thread}`)).toMatch(/^404/);
  await root.send("PATCH", "/site", { access: "members" });
  onTestFinished(() => root.send("PATCH", "/site", { access: "public" }));
  expect(await refusalOf(ada, "GET", "/threads")).toBe("403 suspended");
});

test("a subforum that leaves a closed parent stays closed, and an author outside it can delete their post", async () => {
  const ada = await newPerson();
  const group = await newGroup(ada);
  const forum = await newForum({ parent: await newForum({ access: { read: [group] } }) });
  const reply = await ada.post({ threadId: await start(root, forum) });
  expect(
    (await root.send("PATCH", `/forums/${forum}`, { parent: null })).forum.access.read,
  ).toEqual([group]);
  await root.send("DELETE", `/groups/${group}/members/${ada.handle}`);
  expect(await refusalOf(ada, "GET", `/posts/${reply}`)).toMatch(/^404/);
  await ada.remove(reply);
  expect(await refusalOf(root, "GET", `/posts/${reply}`)).toMatch(/^404/);
});

test("forums keep their sections, subforums and order, and an old slug still works", async () => {
  const [a, b, c] = [
    await newForum({ section: "One" }),
    await newForum({ section: "Two" }),
    await newForum({ section: "One" }),
  ];
  const child = await newForum({ parent: a, color: "#AA0000" });
  const order = async () =>
    (await root.get("/forums", { limit: 200 })).items.flatMap(({ value }) =>
      value.section ? value.slug : [],
    );
  expect(await order()).toEqual([a, child, c, b]);
  await root.send("PATCH", `/forums/${b}`, { position: 1 });
  expect(await order()).toEqual([b, a, child, c]);
  expect((await root.get(`/forums/${child}`)).forum).toMatchObject({
    parent: a,
    section: "One",
    color: "#aa0000",
  });
  expect(await refusalOf(root, "PATCH", `/forums/${b}`, { parent: child })).toBe(
    "400 subforum_depth",
  );
  expect(await refusalOf(root, "DELETE", `/forums/${a}`)).toBe("409 has_subforums");

  expect(await refusalOf(root, "PATCH", `/forums/${c}`, { slug: b })).toMatch(/^409/);
  await root.send("PATCH", `/forums/${c}`, { slug: "renamed" });
  const ids = [await start(root, c), (await makeThread(root, 0, { forum: c })).id];
  expect(await anonymous.walk("/forums/renamed/threads")).toEqual(ids);
  await newForum({ slug: c });
  expect(await anonymous.walk(`/forums/${c}/threads`)).toEqual([]);
});

test("an import does not put a closed forum's threads into an open forum of the same slug", async () => {
  const slug = await newForum();
  await expect(root.ingest([{ type: "forum", slug, access: { read: ["staff"] } }])).rejects.toThrow(
    "may have more readers",
  );
});

test.for([{ pushLimit: 1000 }, { pushLimit: 0 }])(
  "a post for followers is on their Home and on its profile, with %o",
  async (config) => {
    configure(config);
    const [ada, early, late] = [await newPerson(), await newPerson(), await newPerson()];
    await early.relate("PUT", "follow", ada);
    const ids = [];
    for (const audience of ["public", "followers", "public", "followers"]) {
      const pins = [(await early.get("/home")).pin, (await ada.get("/home")).pin];
      ids.unshift(await ada.post({ audience }));
      await runJobs();
      for (const [at, who] of [early, ada].entries())
        expect(await who.walk("/home", { since: pins[at] })).toEqual([ids[0]]);
    }
    await late.relate("PUT", "follow", ada);
    for (const who of [early, late, ada]) {
      expect(await who.walk("/home")).toEqual(ids);
      expect(await who.walk(`/users/${ada.handle}/posts`, { limit: 3 })).toEqual(ids);
    }
    await trimInbox(late, new Date(Date.now() + 1000).toISOString());
    expect(await late.walk("/home")).toEqual(ids);

    const { post } = await early.send("POST", "/posts", { body: "Me too", parentId: ids[0] });
    expect(post.audience).toBe("followers");
    expect(await refusalOf(early, "PUT", `/posts/${ids[0]}/repost`)).toBe("403 not_shareable");
    expect(await refusalOf(ada, "POST", "/posts", { body: "A", quoteId: ids[0] })).toBe(
      "403 not_shareable",
    );
    await ada.send("DELETE", `/me/followers/${early.handle}`);
    expect(await early.walk(`/users/${ada.handle}/posts`)).toEqual([ids[1], ids[3]]);
    await runJobs();
    expect(await findFaults()).toEqual([]);
  },
);

test("an account that approves its followers is asked first", async () => {
  const [ada, bo, cy, di] = [
    await newPerson(),
    await newPerson(),
    await newPerson(),
    await newPerson(),
  ];
  await ada.send("PATCH", "/me", { approvesFollowers: true });
  const id = await ada.post({ audience: "followers" });
  for (const who of [bo, cy, di, bo]) await who.relate("PUT", "follow", ada);
  expect((await bo.get("/me/relations", { ids: ada.id })).relations[0]).toMatchObject({
    following: false,
    requested: true,
  });
  expect(await ada.walk("/me/follow-requests")).toEqual([di.id, cy.id, bo.id]);
  expect(await refusalOf(bo, "GET", `/posts/${id}`)).toMatch(/^404/);
  await runJobs();
  expect((await ada.get("/me/notifications")).items[0].value).toMatchObject({
    kind: "follow_request",
    count: 3,
  });

  await ada.send("PUT", `/me/follow-requests/${bo.handle}`);
  await ada.send("DELETE", `/me/follow-requests/${cy.handle}`);
  await ada.relate("PUT", "block", di);
  await runJobs();
  expect(await refusalOf(ada, "PUT", `/me/follow-requests/${cy.handle}`)).toMatch(/^404/);
  expect([
    await ada.walk("/me/follow-requests"),
    await ada.walk(`/users/${ada.handle}/followers`),
  ]).toEqual([[], [bo.id]]);
  expect(await bo.walk("/home")).toEqual([id]);
  expect((await bo.get("/me/notifications")).items[0].value.kind).toBe("follow_approved");
  expect(await findFaults()).toEqual([]);
});
