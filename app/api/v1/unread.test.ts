import { sql } from "drizzle-orm";
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { listenTo } from "@/lib/delivery/live/hints";
import { MAX_COUNTED_THREADS } from "@/lib/platform/limits";
import { rows } from "@/lib/platform/postgres/database";
import { actAs } from "@/test/api";
import { idsOf } from "@/test/client";
import { addPosts, makeThread, minute, times, uniqueName } from "@/test/content";
import { newPerson } from "@/test/home";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { readUpTo, unreadOf } from "@/test/unread";

setUpSite({ sliceSize: 4 });

let admin, ada;
beforeAll(async () => (admin = await actAs("admin", "admin")));
beforeEach(async () => void (ada = await newPerson()));

async function unread(...threads) {
  await runJobs();
  return unreadOf(ada, threads);
}

/** A thread of which Ada has read only the opening post. */
async function opened(replies, fields) {
  const thread = await makeThread(admin, replies, fields);
  await readUpTo(ada, thread.id, thread.id);
  return thread;
}

const start = async (author, forum) =>
  (await author.send("POST", `/forums/${forum}/threads`, { title: "A", body: "B" })).thread;

describe("a thread", () => {
  test("is unread from its dog-ear on, and not at all if it was never opened", async () => {
    const [thread, other] = [await makeThread(admin, 10), await makeThread(admin, 2)];
    await admin.remove(thread.ids[2]);
    await readUpTo(ada, thread.id, thread.ids[5]);
    expect(await unreadOf(ada, [thread, other])).toEqual({
      [thread.id]: { count: 5, first: thread.ids[6], position: 6 },
    });
    await readUpTo(ada, thread.id, thread.ids[10]);
    expect(await unreadOf(ada, [thread])).toEqual({});
  });

  test("is not made unread by the member's own posts, which still count in the position", async () => {
    const thread = await opened(0);
    await ada.post({ threadId: thread.id });
    expect(await unread(thread)).toEqual({});
    const first = await admin.post({ threadId: thread.id });
    await ada.post({ threadId: thread.id });
    expect(await unread(thread)).toEqual({ [thread.id]: { count: 1, first, position: 3 } });

    await admin.remove(first);
    expect(await unread(thread)).toEqual({});
    await admin.send("POST", `/posts/${first}/restore`);
    expect(await unread(thread)).toHaveProperty(thread.id);
  });

  test("is unread from its start for whoever watches it or started it, until they stop", async () => {
    const thread = await makeThread(admin, 1);
    const own = await start(ada, thread.forum);
    await ada.send("PUT", `/threads/${thread.id}/watch`);
    const first = await admin.post({ threadId: own.id });
    expect(await unread(thread, own)).toEqual({
      [thread.id]: { count: 2, first: thread.id, position: 1 },
      [own.id]: { count: 1, first, position: 2 },
    });
    for (const { id } of [thread, own]) await ada.send("DELETE", `/threads/${id}/watch`);
    expect(await unreadOf(ada, [thread, own])).toEqual({});
  });

  test("that is marked as read keeps its reader's place, and is unread again after a reply", async () => {
    const thread = await opened(3);
    await ada.send("POST", `/threads/${thread.id}/read`);
    expect(await unreadOf(ada, [thread])).toEqual({});
    const { dogEar } = await ada.get(`/dog-ears/${(await ada.get(thread.path)).list}`);
    expect(dogEar).toEqual({ item: thread.id, furthest: thread.ids[3] });
    const first = await admin.post({ threadId: thread.id });
    expect(await unread(thread)).toEqual({ [thread.id]: { count: 1, first, position: 5 } });
  });

  test("follows its posts and its forum when a moderator moves them, and goes with its last post", async () => {
    const [from, to] = [await opened(1), await opened(0)];
    await admin.send("POST", "/moves", { ids: [from.ids[1]], threadId: to.id });
    await admin.send("PATCH", `/threads/${to.id}`, { forum: from.forum });
    expect(Object.keys(await unread(from, to))).toEqual([to.id]);
    expect((await ada.get("/me/badges")).unreadByForum).toEqual({ [from.forum]: 1 });

    for (const id of [to.id, from.ids[1]]) await admin.remove(id);
    expect(await unread(from, to)).toEqual({});
    expect((await ada.call("POST", `/threads/${to.id}/read`)).status).toBe(404);
  });

  test("is neither listed nor counted while its starter is muted", async () => {
    const pest = await newPerson();
    const { id } = await opened(1, { opener: pest.handle });
    await ada.relate("PUT", "mute", pest);
    expect([await ada.walk("/me/unread"), (await ada.get("/me/badges")).unread]).toEqual([[], 0]);
    await ada.relate("DELETE", "mute", pest);
    expect(await ada.walk("/me/unread")).toEqual([id]);
  });
});

describe("a forum", () => {
  test("that is watched has as unread what was posted since, until the watch ends", async () => {
    const old = await makeThread(admin, 2);
    const quiet = await makeThread(admin, 1, { forum: old.forum });
    const path = `/forums/${old.forum}/watch`;
    await ada.send("PUT", path);
    const first = await admin.post({ threadId: old.id });
    const [fresh, own] = [await start(admin, old.forum), await start(ada, old.forum)];
    await ada.send("PUT", path);
    expect(await unread(old, quiet, fresh, own)).toEqual({
      [old.id]: { count: 1, first, position: 4 },
      [fresh.id]: { count: 1, first: fresh.id, position: 1 },
    });
    expect([await ada.get(path), await admin.get(path)]).toEqual([
      { watching: true },
      { watching: false },
    ]);

    await readUpTo(ada, old.id, old.ids[2]);
    await ada.send("DELETE", path);
    expect(Object.keys(await unreadOf(ada, [old, fresh]))).toEqual([old.id]);
  });

  test("that is marked as read changes no other forum, and opens no thread", async () => {
    const [read, elsewhere] = [await opened(2), await opened(1)];
    const { forum } = read;
    const watched = await makeThread(admin, 1, { forum });
    for (const path of [`/threads/${watched.id}`, `/forums/${forum}`])
      await ada.send("PUT", `${path}/watch`);
    const fresh = await start(admin, forum);
    const all = [read, elsewhere, watched, fresh];
    expect(Object.keys(await unread(...all))).toHaveLength(4);

    await ada.send("POST", `/forums/${forum}/read`);
    expect(Object.keys(await unreadOf(ada, all))).toEqual([elsewhere.id]);
    const first = await admin.post({ threadId: fresh.id });
    expect((await unread(...all))[fresh.id]).toEqual({ count: 1, first, position: 2 });
    await ada.send("DELETE", `/forums/${forum}/watch`);
    expect(Object.keys(await unreadOf(ada, all))).toEqual([elsewhere.id]);
  });
});

describe("marking as read", () => {
  test("is undone for a thread, even if it was repeated, unless the member has read on", async () => {
    const [thread, unopened] = [await opened(2), await makeThread(admin, 1)];
    const before = await unread(thread, unopened);
    for (const { id } of [thread, unopened])
      for (const method of ["POST", "POST", "DELETE", "DELETE"])
        await ada.send(method, `/threads/${id}/read`);
    await admin.post({ threadId: unopened.id });
    expect(await unread(thread, unopened)).toEqual(before);

    await ada.send("POST", `/threads/${thread.id}/read`);
    await readUpTo(ada, thread.id, await admin.post({ threadId: thread.id }));
    await ada.send("DELETE", `/threads/${thread.id}/read`);
    expect(await unread(thread)).toEqual({});
  });

  test("is undone for a watched forum, but not much later", async () => {
    const thread = await opened(2);
    const path = `/forums/${thread.forum}`;
    await ada.send("PUT", `${path}/watch`);
    const fresh = await start(admin, thread.forum);
    const before = await unread(thread, fresh);
    expect(Object.keys(before)).toHaveLength(2);
    for (const method of ["POST", "POST", "DELETE"]) await ada.send(method, `${path}/read`);
    expect(await unreadOf(ada, [thread, fresh])).toEqual(before);

    await ada.send("POST", `${path}/read`);
    await rows(sql`update read_markings set marked_at = marked_at - interval '1 hour'`);
    await ada.send("DELETE", `${path}/read`);
    expect(await unreadOf(ada, [thread, fresh])).toEqual({});
  });
});

test("each unread thread is seen once, while threads are read, answered and opened", async () => {
  const ids = [];
  for (const at of times(7, (index) => index))
    ids.unshift((await opened(1, { publishedAt: minute(at + 2) })).id);
  await runJobs();
  const first = await ada.get("/me/unread", { limit: 2 });
  for (const id of [ids[0], ids[3]]) await ada.send("POST", `/threads/${id}/read`);
  await admin.post({ threadId: ids[6] });
  const late = await opened(1);
  await runJobs();

  expect(await ada.walk("/me/unread", { since: first.pin })).toEqual([late.id]);
  expect(await ada.walk("/me/unread", { limit: 2 })).toEqual([
    ...[6, 1, 2, 4, 5].map((at) => ids[at]),
    late.id,
  ]);
  const rest = await ada.get("/me/unread", { cursor: first.next });
  expect([...idsOf(first), ...idsOf(rest)]).toEqual(ids);
  expect(rest.items[1]).toEqual({ id: ids[3], position: 4, state: "gone" });
  expect((await admin.call("GET", "/me/unread", { params: { pin: first.pin } })).status).toBe(400);
});

test("the badges are hinted at when a thread becomes unread or read, and not for each reply", async () => {
  const thread = await opened(0);
  const hints = [];
  onTestFinished(listenTo((await ada.get("/me/badges")).list, (hint) => hints.push(hint)));
  const reply = () => admin.post({ threadId: thread.id });
  const counts = [];
  for (const step of [reply, reply, () => ada.send("POST", `/threads/${thread.id}/read`)]) {
    await step();
    await runJobs();
    counts.push(hints.length);
  }
  expect(counts).toEqual([1, 1, 2]);
});

test("a reply's request writes nothing for its readers", async () => {
  const thread = await opened(0);
  await runJobs();
  await admin.post({ threadId: thread.id });
  expect(await rows(sql`select from unread_index where thread_id = ${thread.id}`)).toEqual([]);
});

test("a deleted account leaves nothing of its reading, even when its thread gets a reply", async () => {
  const thread = await makeThread(admin, 1, { opener: ada.handle });
  await readUpTo(ada, thread.id, thread.id);
  await ada.send("PUT", `/forums/${thread.forum}/watch`);
  await ada.send("POST", `/threads/${(await opened(1)).id}/read`);
  await ada.send("PUT", `/posts/${await ada.post({})}/pin`);
  expect(await ada.walk("/me/unread")).toEqual([thread.id]);
  await ada.send("DELETE", "/me", { handle: ada.handle });
  await admin.post({ threadId: thread.id });
  await runJobs();

  for (const table of [
    "dog_ears",
    "forum_watches",
    "unread_index",
    "read_markings",
    "pinned_posts",
  ])
    expect(await rows(sql`select from ${sql.raw(table)} where account_id = ${ada.id}`)).toEqual([]);
  expect(await rows(sql`select from lists where name = ${`unread:${ada.id}`}`)).toEqual([]);
});

test("the check finds and repairs a missing and a needless mark", async () => {
  const [behind, read] = [await opened(1), await opened(0)];
  await runJobs();
  await rows(sql`update unread_index set thread_id = ${read.id} where account_id = ${ada.id}`);
  expect(await findFaults({ repair: true })).toEqual(
    [behind, read].map(({ id }) => `Thread ${id} is not marked as unread for the right accounts.`),
  );
  expect(Object.keys(await unreadOf(ada, [behind, read]))).toEqual([behind.id]);
});

test("the badges stop counting at their limit, and the list does not", async () => {
  const forum = uniqueName("forum");
  await admin.send("POST", "/forums", { slug: forum });
  await ada.send("PUT", `/forums/${forum}/watch`);
  const thread = { type: "thread", forum, author: "opener", title: "One of many" };
  await addPosts(
    admin,
    times(MAX_COUNTED_THREADS + 1, () => thread),
  );
  await runJobs();
  expect((await ada.get("/me/badges")).unread).toBe(MAX_COUNTED_THREADS);
  expect((await ada.get("/me/unread")).total).toBe(MAX_COUNTED_THREADS + 1);
});
