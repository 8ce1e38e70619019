import { beforeAll, describe, expect, test } from "vitest";
import { actAs, anonymous } from "@/test/api";
import { makeThread, minute, times } from "@/test/content";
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
      await fold(index, index);
      expect(await ada.get("/unread", { threads: `${thread.id},1` })).toEqual({ unread });
      expect(await get("/unread", { threads: `${thread.id}:${id},1:2,3` })).toEqual({ unread });
    }
    expect((await anonymous.call("GET", "/unread?threads=a")).status).toBe(400);
  });
});

test("handles are suggested by their start, whatever its case, and an underscore is no wildcard", async () => {
  for (const handle of ["Sam_b", "sam_a", "samba", "sal"]) await actAs(handle);
  const { accounts } = await ada.get("/users", { prefix: "SAM_" });
  expect(accounts.map(({ handle }) => handle)).toEqual(["sam_a", "Sam_b"]);
});
