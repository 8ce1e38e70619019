// The promise, through the API: no list repeats or loses an item, whatever happens mid-read.
import { beforeAll, describe, expect, test } from "vitest";
import { sweepLists } from "@/lib/lists/sweep";
import { actAs, anonymous } from "@/test/api";
import { idsOf } from "@/test/client";
import { addPosts, makeProfile, makeThread, minute, times, uniqueName } from "@/test/content";
import { findFaults, forgetDirectories, runJobs, setUpSite } from "@/test/site";

setUpSite({ sliceSize: 16, quietMs: 0 });

const { get, walk, call } = anonymous;
let admin;
beforeAll(async () => (admin = await actAs("admin", "admin")));

describe("while others write", () => {
  test("posts that arrive do not repeat page 1 on page 2, and since gives them", async () => {
    const profile = await makeProfile(admin, 45);
    const first = await get(profile.path);
    const arrived = await profile.add(times(5, () => undefined));
    forgetDirectories();

    for (const second of [{ cursor: first.next }, { pin: first.pin, page: 2 }]) {
      expect(idsOf(await get(profile.path, second))).toEqual(profile.ids.slice(20, 40));
    }
    const since = await get(profile.path, { since: first.pin });
    expect(idsOf(since)).toEqual(arrived.reverse());
    expect(since).toMatchObject({ total: 5, page: null, pages: null, prev: null, next: null });
    expect(since.items[0].position).toBeNull();
    expect((await get(profile.path, { since: since.pin })).items).toEqual([]);
  });

  test("posts deleted from page 1 skip nothing on page 2, and keep their slots without content", async () => {
    const profile = await makeProfile(admin, 45);
    const first = await get(profile.path);
    for (const id of profile.ids.slice(0, 5)) await admin.remove(id);
    forgetDirectories();

    expect(idsOf(await get(profile.path, { cursor: first.next }))).toEqual(
      profile.ids.slice(20, 40),
    );
    const again = await get(profile.path, { pin: first.pin });
    expect(again.items.slice(0, 5)).toEqual(
      times(5, (n) => ({ id: profile.ids[n], position: n + 1, state: "gone" })),
    );
    expect(again.total).toBe(45);
  });

  test("the next page follows on when the post at the cursor is deleted", async () => {
    const thread = await makeThread(admin, 44);
    const first = await get(thread.path);
    await admin.remove(thread.ids[19]);
    forgetDirectories();
    expect(await walk(thread.path, { cursor: first.next })).toEqual(thread.ids.slice(20));
  });

  test("a thread on page 3 that is bumped while page 1 is open appears once, on page 3", async () => {
    const forum = uniqueName("forum");
    const records = times(50, (n) => ({
      type: "thread",
      forum,
      author: "ada",
      title: `T${n}`,
      publishedAt: minute(n),
    }));
    const threads = (await addPosts(admin, records)).reverse();
    const path = `/forums/${forum}/threads`;
    const first = await get(path);

    await admin.post({ threadId: threads[45] });
    await runJobs();
    forgetDirectories();

    expect([...idsOf(first), ...(await walk(path, { cursor: first.next }))]).toEqual(threads);
    expect((await get(path, { pin: first.pin, around: threads[45] })).page).toBe(3);
    expect((await get(path, { since: first.pin })).total).toBe(0);
    expect(idsOf(await get(path))[0]).toBe(threads[45]);
    expect(await walk(path, { order: "newest" })).toEqual(threads);
  });

  test("a post dated last year leaves pinned pages still, and since gives it once", async () => {
    const thread = await makeThread(admin, 59);
    const { pin } = await get(thread.path);
    const [late] = await thread.add([minute(3.5)]);
    forgetDirectories();

    expect(idsOf(await get(thread.path, { pin, page: 2 }))).toEqual(thread.ids.slice(20, 40));
    const since = await get(thread.path, { since: pin });
    expect(idsOf(since)).toEqual([late]);
    expect((await get(thread.path, { since: since.pin })).total).toBe(0);
    expect(await walk(thread.path)).toEqual(thread.ids.toSpliced(4, 0, late));
  });

  test("50 replies sent at once get 50 positions, and the count is 50 higher", async () => {
    const thread = await makeThread(admin, 3);
    const sent = await Promise.all(times(50, () => admin.post({ threadId: thread.id })));

    const { items } = await get(thread.path, { limit: 200 });
    expect(items.map((item) => item.position)).toEqual(times(54, (n) => n + 1));
    expect(
      items
        .slice(4)
        .map((item) => item.id)
        .sort(),
    ).toEqual(sent.sort());
    expect((await get(`/threads/${thread.id}`)).thread.counts.posts).toBe(54);
  });
});

describe("ties", () => {
  test("500 posts in one millisecond are each seen once, in the order sent", async () => {
    const profile = await makeProfile(admin, 0);
    const ids = await profile.add(times(500, () => minute(1)));
    expect(await walk(profile.path, { order: "oldest", limit: 7 })).toEqual(ids);
    expect(await walk(profile.path, { limit: 33 })).toEqual(ids.toReversed());
  });

  test("posts that differ by microseconds are each seen once", async () => {
    const profile = await makeProfile(admin, 0);
    const ids = await profile.add(["2024-01-01T00:00:00.000100Z", "2024-01-01T00:00:00.000900Z"]);
    expect(await walk(profile.path, { order: "oldest", limit: 1 })).toEqual(ids);
  });
});

describe("the last page", () => {
  test("is not empty when the total is a multiple of the page size", async () => {
    const thread = await makeThread(admin, 39);
    for (const page of [2, 3, "last", "9".repeat(400)]) {
      const last = await get(thread.path, { page });
      expect(last).toMatchObject({ page: 2, pages: 2, next: null });
      expect(idsOf(last)).toEqual(thread.ids.slice(20));
    }
  });

  test("is not empty once its posts are deleted", async () => {
    const thread = await makeThread(admin, 21);
    for (const id of thread.ids.slice(20)) await admin.remove(id);
    const last = await get(thread.path, { page: 2 });
    expect(last).toMatchObject({ page: 1, pages: 1, total: 20, next: null });
  });

  test("of an empty list is page 1 of 1", async () => {
    const { path } = await makeProfile(admin, 0);
    expect(await get(path)).toMatchObject({
      items: [],
      total: 0,
      page: 1,
      pages: 1,
      next: null,
      prev: null,
    });
  });
});

describe("around", () => {
  test("a deleted post gives its neighbours, even after its entry is swept", async () => {
    const thread = await makeThread(admin, 59);
    await admin.remove(thread.ids[30]);
    const neighbours = thread.ids.toSpliced(30, 1).slice(20, 40);
    expect(idsOf(await get(thread.path, { around: thread.ids[30] }))).toEqual(neighbours);

    for (let run = 0; run < 2; run++) await sweepLists(new Date("2100-01-01"));
    expect(idsOf(await get(thread.path, { around: thread.ids[30] }))).toEqual(neighbours);
  });

  test("a post that was never in the list is not found", async () => {
    const [thread, other] = [await makeThread(admin, 1), await makeThread(admin, 1)];
    const scheduled = await admin.post({ threadId: thread.id, publishAt: "2999-01-01T00:00:00Z" });
    for (const around of [other.ids[1], scheduled, "1"]) {
      expect((await call("GET", thread.path, { params: { around } })).status).toBe(404);
    }
  });
});

describe("a thread", () => {
  test("opens with its opening post, whatever its date", async () => {
    const thread = await makeThread(admin, 3, { publishedAt: minute(500) });
    expect(await walk(thread.path)).toEqual(thread.ids);
    expect(await walk(thread.path, { order: "newest" })).toEqual(thread.ids.toReversed());
  });

  test("is found by date, from either end", async () => {
    const { path } = await makeThread(admin, 59);
    const pageAt = async (date, params) => (await get(path, { date, ...params })).page;
    expect([
      await pageAt(minute(19)),
      await pageAt(minute(19.5)),
      await pageAt(minute(999)),
    ]).toEqual([1, 2, 3]);
    expect([
      await pageAt(minute(40), { order: "newest" }),
      await pageAt(minute(39.5), { order: "newest" }),
    ]).toEqual([1, 2]);
    expect([
      await pageAt("1900-01-01", { limit: 1 }),
      await pageAt(minute(0.5), { limit: 1 }),
    ]).toEqual([1, 2]);
  });

  test("narrows to one author, as a list with pins of its own", async () => {
    const thread = await makeThread(admin, 30);
    expect(await walk(thread.path, { author: "REPLIER", limit: 7 })).toEqual(thread.ids.slice(1));
    expect(await walk(thread.path, { author: "opener" })).toEqual([thread.id]);

    const { pin } = await get(thread.path);
    expect(
      (await call("GET", thread.path, { params: { pin, author: "opener" } })).body.error.code,
    ).toBe("invalid_cursor");
  });
});

test("one pin serves both orders and any limit, and a cursor carries its order", async () => {
  const forum = uniqueName("forum");
  const thread = await makeThread(admin, 9, { forum });
  const { pin } = await get(thread.path);
  await thread.add([undefined]);
  expect(await walk(thread.path, { pin, order: "newest", limit: 3 })).toEqual(
    thread.ids.toReversed(),
  );

  const newer = await makeThread(admin, 0, { forum, publishedAt: minute(1) });
  expect(await walk(`/forums/${forum}/threads`, { order: "newest", limit: 1 })).toEqual([
    newer.id,
    thread.id,
  ]);
});

test("an id above 2^53 has the same digits everywhere", async () => {
  const profile = await makeProfile(admin, 3);
  const id = profile.ids.find((id) => String(BigInt(Number(id))) !== id);
  expect(BigInt(id)).toBeGreaterThan(2n ** 53n);

  const comment = await admin.post({ parentId: id });
  expect((await get(`/posts/${id}`)).post.id).toBe(id);
  expect((await get(`/posts/${comment}`)).post.parentId).toBe(id);
  expect((await get(profile.path, { around: id, limit: 1 })).items).toMatchObject([
    { id, value: { id } },
  ]);
});

test("after all of this, the lists agree with the content", async () => {
  await runJobs();
  expect(await findFaults()).toEqual([]);
});
