import { sql } from "drizzle-orm";
import { beforeAll, expect, test } from "vitest";
import { threadList } from "@/lib/content/posts/entries";
import { db } from "@/lib/platform/postgres/database";
import { actAs, anonymous } from "@/test/api";
import { makeThread } from "@/test/content";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { finishUpgrade } from "./upgrade";

setUpSite({ sliceSize: 4 });

let admin;
beforeAll(async () => (admin = await actAs("admin", "admin")));

test.for([
  [
    "a lost entry",
    ({ list, item }) => sql`delete from entries where list = ${list} and item = ${item}`,
    "is missing",
  ],
  [
    "a wrong size",
    ({ list }) => sql`update lists set size = 99 where id = ${list}`,
    "size or slices",
  ],
  [
    "a wrong high key",
    ({ list }) => sql`update lists set high = '\\x00' where id = ${list}`,
    "size or slices",
  ],
  ["lost slices", ({ list }) => sql`delete from slices where list = ${list}`, "size or slices"],
  [
    "a slice with the wrong count",
    ({ list }) => sql`update slices set size = 7 - size where list = ${list}`,
    "size or slices",
  ],
  [
    "an entry under the wrong key",
    ({ item }) =>
      sql`update posts set published_at = published_at + interval '1 second' where id = ${item}`,
    "should not stand",
  ],
  [
    "a thread with the wrong last post",
    ({ id }) => sql`update threads set last_post_at = now() where id = ${id}`,
    "not dated by its last post",
  ],
])("%s is found and repaired", async ([, damage, words]) => {
  const thread = await makeThread(admin, 10);
  await runJobs();
  expect(await findFaults()).toEqual([]);

  await db().execute(
    damage({ id: thread.id, list: threadList(thread.id).id, item: thread.ids[5] }),
  );
  expect(await findFaults()).toContainEqual(expect.stringContaining(words));
  await findFaults({ repair: true });
  expect(await findFaults()).toEqual([]);
  expect(await anonymous.walk(thread.path, { limit: 3 })).toEqual(thread.ids);
});

test("the entries of a deleted post or follow are found and removed", async () => {
  const thread = await makeThread(admin, 3);
  await admin.ingest([{ type: "follow", follower: "a", followee: "b" }]);
  await runJobs();
  await db().execute(sql`update posts set status = 'deleted' where id = ${thread.ids[1]}`);
  await db().execute(sql`delete from follows`);

  // The reply's three entries, its words and its missing entry among its author's removed posts; the
  // follow's two entries; and the thread's heat, in its forum and among all threads.
  expect(await findFaults({ repair: true })).toHaveLength(9);
  expect(await anonymous.walk(thread.path)).toEqual(thread.ids.toSpliced(1, 1));
  expect((await anonymous.get("/users/b")).account.counts.followers).toBe(0);
});

test("a bump that is still waiting for its job is no fault", async () => {
  await makeThread(admin, 3);
  expect(await findFaults()).toEqual([]);
});

test("an upgrade that adds lists fills them, once, even if two start together", async () => {
  await db().execute(sql`update accounts set role = 'moderator' where role = 'member'`);
  await finishUpgrade();
  expect(await findFaults()).not.toEqual([]);
  await db().execute(sql`insert into settings values ('repair-due', '{}')`);
  await Promise.all([finishUpgrade(), finishUpgrade()]);
  expect(await findFaults()).toEqual([]);
  expect((await db().execute(sql`select from settings where name = 'repair-due'`)).rowCount).toBe(
    0,
  );
});
