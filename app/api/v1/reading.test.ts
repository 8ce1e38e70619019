import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { actAs, anonymous } from "@/test/api";
import { addPosts, makeThread, minute, times } from "@/test/content";
import { forgetDirectories, setUpSite } from "@/test/site";

setUpSite({ sliceSize: 4 });

const { get } = anonymous;
let admin, ada;
beforeAll(async () => ([admin, ada] = [await actAs("admin", "admin"), await actAs("ada")]));

describe("a calendar", () => {
  const HOUR = 60;

  test("counts a pin's items by day, in the zone asked for", async () => {
    const thread = await makeThread(admin, 0, { publishedAt: minute(2 * HOUR) });
    const replies = await thread.add(times(10, (n) => minute((20 + n) * HOUR)));
    const { pin } = await get(thread.path);
    const countsAt = async (params) =>
      (await get(thread.path, params)).calendar.map(({ day, count }) => `${day} ${count}`);
    expect(await countsAt({ calendar: 0 })).toEqual(["2024-01-01 5", "2024-01-02 6"]);
    expect(await countsAt({ calendar: -300 })).toEqual([
      "2023-12-31 1",
      "2024-01-01 9",
      "2024-01-02 1",
    ]);

    await admin.remove(replies[0]);
    await thread.add([minute(25.5 * HOUR), minute(50 * HOUR)]);
    forgetDirectories();
    expect(await countsAt({ calendar: 0, pin })).toEqual(["2024-01-01 5", "2024-01-02 6"]);
    expect(await countsAt({ calendar: 0 })).toEqual([
      "2024-01-01 4",
      "2024-01-02 7",
      "2024-01-03 1",
    ]);
  });

  test("keeps first an opening post that is dated after its replies", async () => {
    const thread = await makeThread(admin, 2, { publishedAt: minute(500 * HOUR) });
    expect((await get(thread.path, { calendar: 0 })).calendar).toEqual([
      { day: "2024-01-01", count: 3 },
    ]);
  });
});

describe("a dog-ear", () => {
  async function threadWithFold() {
    const thread = await makeThread(admin, 19);
    const path = `/dog-ears/${(await get(thread.path)).list}`;
    const fold = (item, furthest) =>
      ada.call("PUT", path, { body: { item: thread.ids[item], furthest: thread.ids[furthest] } });
    return { thread, path, fold };
  }

  test("moves with its reader, while the furthest item never moves back", async () => {
    const { thread, path, fold } = await threadWithFold();
    expect(await ada.get(path)).toEqual({ dogEar: null });
    await fold(8, 12);
    await fold(2, 5);

    expect(await ada.get(path)).toEqual({
      dogEar: { item: thread.ids[2], furthest: thread.ids[12] },
    });
    expect(await admin.get(path)).toEqual({ dogEar: null });
    expect((await anonymous.call("GET", path)).status).toBe(401);
  });

  test("cannot be put on another list's items", async () => {
    const { path } = await threadWithFold();
    const { id } = await makeThread(admin, 0);
    expect((await ada.call("PUT", path, { body: { item: id, furthest: id } })).status).toBe(404);
  });

  test("gives the unread count and the first unread post, wherever in a slice it stands", async () => {
    const { thread, fold } = await threadWithFold();
    await admin.remove(thread.ids[9]);
    for (const [index, id] of thread.ids.entries()) {
      const rest = thread.ids.slice(index + 1).filter((it) => it !== thread.ids[9]);
      const unread = rest.length > 0 ? { [thread.id]: { count: rest.length, first: rest[0] } } : {};
      const read = rest.length > 0 ? [] : [thread.id];
      await fold(index, index);
      expect(await ada.get("/unread", { threads: `${thread.id},1` })).toEqual({ unread, read });
      expect(await get("/unread", { threads: `${thread.id}:${id},1:2,3` })).toEqual({
        unread,
        read,
      });
    }
    expect((await anonymous.call("GET", "/unread?threads=a")).status).toBe(400);
  });
});

describe("a member's own posts", () => {
  /** A thread with a reply by each of these authors. Ada has read as far as the post at index `read`. */
  async function threadBy(authors, read = 0) {
    const thread = await makeThread(admin, 0);
    const replies = authors.map((author, at) => {
      return { author, thread: thread.ref, publishedAt: minute(at + 1) };
    });
    const ids = [thread.id, ...(await addPosts(admin, replies))];
    const { list } = await get(thread.path);
    await ada.send("PUT", `/dog-ears/${list}`, { item: ids[read], furthest: ids[read] });
    const unread = async () => (await ada.get("/unread", { threads: thread.id })).unread[thread.id];
    return { id: thread.id, ids, unread };
  }

  test("are never unread to that member, and still are to a visitor", async () => {
    const { id, ids, unread } = await threadBy(["bob"], 1);
    const own = await ada.post({ threadId: id });
    expect(await unread()).toBeUndefined();

    const answer = await admin.post({ threadId: id });
    const deleted = await ada.post({ threadId: id });
    await ada.post({ threadId: id });
    await ada.remove(deleted);
    expect(await unread()).toEqual({ count: 1, first: answer });
    expect((await get("/unread", { threads: `${id}:${ids[1]}` })).unread).toEqual({
      [id]: { count: 3, first: own },
    });
  });

  test("are skipped in runs of any length, in several threads at once", async () => {
    const run = fc.tuple(fc.nat(22), fc.nat(2));
    const plan = fc.tuple(fc.array(run, { maxLength: 3 }), fc.nat(8));
    const check = async (plans) => {
      const [threads, expected] = [[], {}];
      for (const [runs, wanted] of plans) {
        const authors = runs.flatMap(([own, others]) => [
          ...times(own, () => "ada"),
          ...times(others, () => "bob"),
        ]);
        const read = Math.min(wanted, authors.length);
        const { id, ids } = await threadBy(authors, read);
        const rest = ids.filter((_, at) => at > read && authors[at - 1] === "bob");
        threads.push(id);
        if (rest.length > 0) expected[id] = { count: rest.length, first: rest[0] };
      }
      expect((await ada.get("/unread", { threads: threads.join() })).unread).toEqual(expected);
    };
    await fc.assert(fc.asyncProperty(fc.tuple(plan, plan, plan), check), { numRuns: 12 });
  });

  test("cost a few queries to pass, even if they fill 250 slices", async () => {
    const { ids, unread } = await threadBy([...times(1000, () => "ada"), "bob", "ada", "bob"]);
    const { result, queries } = await recordQueries(unread);
    expect(result).toEqual({ count: 2, first: ids[1001] });
    expect(queries.length).toBeLessThan(20);
  });
});

test("handles are suggested by their start, whatever its case, and an underscore is no wildcard", async () => {
  for (const handle of ["Sam_b", "sam_a", "samba", "sal"]) await actAs(handle);
  const { accounts } = await ada.get("/users", { prefix: "SAM_" });
  expect(accounts.map(({ handle }) => handle)).toEqual(["sam_a", "Sam_b"]);
});
