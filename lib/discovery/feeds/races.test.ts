// Each test stops one side of a race at its worst moment, and lets the other side run.
import { sql } from "drizzle-orm";
import { beforeEach, expect, test } from "vitest";
import { unfollow } from "@/lib/discovery/change-relations/follow";
import { addToInboxes } from "@/lib/lists/inbox";
import { lockLists } from "@/lib/lists/lock-lists";
import { sizesOf } from "@/lib/lists/peek";
import { bytes } from "@/lib/lists/sql";
import { HIGHEST_KEY, LOWEST_KEY } from "@/lib/platform/ids/key";
import { rows, transaction, tx } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { DAY_MS } from "@/lib/platform/time";
import { actAs } from "@/test/api";
import { idsOf } from "@/test/client";
import { addPosts, times } from "@/test/content";
import { dropInbox, hoursAgo, newPerson, trimInbox, trueHome } from "@/test/home";
import { countLockWaits, holdOpen } from "@/test/interference";
import { hasPostgres } from "@/test/programs";
import { findFaults, runJobs, setUpSite } from "@/test/site";
import { fanOut, pushToInboxes } from "./fan-out";
import { inboxList, makeInbox, visitInbox } from "./inbox";
import { partitionTimeline } from "./partitions";
import { scanTimeline } from "./tail";
import { trimInboxes } from "./trim-inboxes";

setUpSite({ redis: false });

let admin, reader, author;
beforeEach(async () => {
  runtime().config.pushLimit = Infinity;
  [admin, reader, author] = [await actAs("admin", "admin"), await newPerson(), await newPerson()];
  await reader.relate("PUT", "follow", author);
});

const postAt = async (hours) =>
  (await addPosts(admin, [{ author: author.handle, publishedAt: hoursAgo(hours) }]))[0];
const inboxSize = async () => (await sizesOf([inboxList(reader.id)]))[0];
const push = (id) => pushToInboxes.run({ ids: [id], readers: [reader.id] });
const pinNow = async () => (await reader.get("/home")).pin;
const arrivedSince = (since) => reader.walk("/home", { since });

/** Runs `first` in a transaction that commits only once `second` is waiting for one of its locks. */
async function overlap(first, second) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  let holding;
  await new Promise(
    (resolve) =>
      (holding = transaction(() =>
        first()
          .then(resolve)
          .then(() => held),
      )),
  );
  const waiting = second();
  await expect.poll(countLockWaits).toBe(1);
  release();
  await Promise.all([holding, waiting]);
}

test("a post fanned out before the inbox was there is copied, even if its maker died", async () => {
  const id = await author.post({});
  await runJobs();
  await transaction(() => makeInbox(reader.id));
  expect(await inboxSize()).toBe(0);
  expect(await reader.walk("/home")).toEqual([id]);
});

test("a post that is both copied and pushed is there once, and arrives once", async () => {
  const id = await author.post({});
  const pin = await pinNow();
  await push(id);
  expect([await inboxSize(), await arrivedSince(pin)]).toEqual([1, []]);
});

test("a push that comes after an unfollow, a trim or the inbox's dropping adds nothing", async () => {
  await pinNow();
  const [old, fresh] = [await postAt(10), await postAt(1)];
  await trimInbox(reader, hoursAgo(5));
  await push(old);
  expect(await inboxSize()).toBe(0);

  await reader.relate("DELETE", "follow", author);
  await push(fresh);
  expect(await inboxSize()).toBe(0);

  await reader.relate("PUT", "follow", author);
  await dropInbox(reader);
  await push(fresh);
  expect(await inboxSize()).toBe(0);
  expect(await reader.walk("/home")).toEqual([fresh, old]);
});

test.skipIf(!hasPostgres).for([
  { name: "a push", add: push },
  { name: "a copy", add: () => visitInbox(reader.id), isPulled: true },
])(
  "$name and an unfollow that overlap leave nothing, whichever is first",
  async ({ add, isPulled }) => {
    if (isPulled) runtime().config.pushLimit = 0;
    for (const isUnfollowFirst of [true, false]) {
      await reader.relate("PUT", "follow", author);
      await pinNow();
      const id = await author.post({});
      if (isPulled) await fanOut.run({ ids: [id] });
      const sides = [() => unfollow(reader, author.handle), () => add(id)];
      await overlap(...(isUnfollowFirst ? sides : sides.reverse()));
      expect(await inboxSize()).toBe(0);
    }
  },
);

test.skipIf(!hasPostgres)(
  "a push that commits slowly arrives after the pin taken meanwhile",
  async () => {
    await pinNow();
    const [id, other] = [await author.post({}), await author.post({})];
    let pin;
    await overlap(
      () => lockLists([inboxList(reader.id)]).then(() => push(id)),
      async () => {
        pin = await pinNow();
        await push(other);
      },
    );
    expect(await arrivedSince(pin)).toEqual([other, id]);
  },
);

test.skipIf(!hasPostgres)(
  "a push leaves out an inbox that was made after it took its locks",
  async () => {
    const list = inboxList(reader.id);
    // The push waits for this table, between taking its locks and writing.
    const commit = await holdOpen(() => rows(sql`lock table tags`));
    const entry = sql`select ${list.id}::uuid as list, 1::bigint as item, ${bytes(HIGHEST_KEY)} as key
    where not exists (select from tags)`;
    const pushing = transaction(() => addToInboxes([list], entry));
    await expect.poll(countLockWaits).toBe(1);
    await transaction(() => makeInbox(reader.id));
    await Promise.all([commit(), pushing]);
    expect(await inboxSize()).toBe(0);
  },
);

test("a pin keeps its horizon when the inbox is trimmed under it", async () => {
  const ids = [await postAt(1), await postAt(10), await postAt(20), await postAt(30)];
  const first = await reader.get("/home", { limit: 1 });
  await trimInbox(reader, hoursAgo(0));
  expect(await inboxSize()).toBe(0);
  expect([
    ...idsOf(first),
    ...(await reader.walk("/home", { cursor: first.next, limit: 1 })),
  ]).toEqual(ids);
});

test("the nightly job trims to eight days, and drops the inbox of a reader who stays away", async () => {
  const [fresh, old] = [await postAt(1), await postAt(20)];
  const pin = await pinNow();
  await rows(sql`update inboxes set visited_at = now() + interval '6 days'`);
  await trimInboxes(Date.now() + 7.5 * DAY_MS);
  expect(await inboxSize()).toBe(1);
  expect(await reader.walk("/home", { pin })).toEqual([fresh, old]);

  await rows(sql`update inboxes set visited_at = now() - interval '8 days'`);
  await trimInboxes(Date.now());
  expect([
    await inboxSize(),
    (await reader.call("GET", "/home", { params: { pin } })).status,
  ]).toEqual([0, 410]);
  expect(await reader.walk("/home")).toEqual([fresh, old]);
});

test("a visit moves on a horizon that the nightly job has left behind", async () => {
  await pinNow();
  await rows(
    sql`update lists set horizon = ${Date.now() - 20 * DAY_MS} where id = ${inboxList(reader.id).id}`,
  );
  await rows(sql`update inboxes set visited_at = now() - interval '2 hours'`);
  const id = await postAt(240);
  await runJobs();
  expect(await reader.walk("/home")).toEqual([id]);
});

test("a pulled post that is dated before the last one pulled still arrives", async () => {
  runtime().config.pushLimit = 0;
  await postAt(1);
  await runJobs();
  const pin = await pinNow();
  const late = await postAt(12);
  await runJobs();
  expect(await inboxSize()).toBe(1);
  expect(await arrivedSince(pin)).toEqual([late]);
});

test("with fan-out down, and across the threshold either way, each post arrives once", async () => {
  let pin = await pinNow();
  for (const limits of [[0], [Infinity], [0, Infinity], [Infinity, 0]]) {
    const ids = [];
    for (const limit of limits) {
      ids.unshift(await author.post({}));
      runtime().config.pushLimit = limit;
      await fanOut.run({ ids: [ids[0]] });
    }
    await runJobs();
    const page = await reader.get("/home", { since: pin });
    expect(idsOf(page)).toEqual(ids);
    pin = page.pin;
  }
  expect(await reader.walk("/home")).toEqual(await trueHome(reader));
});

test("a push is split into jobs of 1,000 readers, and a post from ten days ago queues none", async () => {
  const handles = times(1500, (index) => `crowd_${index}`);
  await admin.ingest(
    handles.map((follower) => ({ type: "follow", follower, followee: author.handle })),
  );
  await runJobs();
  await rows(
    sql`insert into inboxes (account_id, visited_at) select id, now() from accounts where handle like 'crowd%'`,
  );
  await fanOut.run({ ids: [await postAt(240), await postAt(1)] });
  const jobs = await rows(
    sql`select payload from graphile_worker._private_jobs where payload::jsonb ? 'readers' order by id`,
  );
  expect(jobs.map(({ payload }) => [payload.ids.length, payload.readers.length])).toEqual([
    [1, 1000],
    [1, 500],
  ]);
  await rows(
    sql`delete from inboxes where account_id in (select id from accounts where handle like 'crowd%')`,
  );
});

test("check repairs an inbox and the timeline", async () => {
  await pinNow();
  const [recent, old] = [await postAt(1), await postAt(100)];
  await rows(sql`delete from events`);
  await rows(sql`delete from timeline where author = ${author.id}`);
  await runJobs();
  expect(await findFaults({ repair: true })).toEqual(
    expect.arrayContaining([
      `Item ${recent} is missing from the list inbox:${reader.id}.`,
      `The timeline is wrong about post ${old}.`,
    ]),
  );
  expect(await findFaults()).toEqual([]);
});

test("a pull near the present reads only the newest partition that has posts", async () => {
  await addPosts(
    admin,
    times(60, (index) => ({
      author: author.handle,
      publishedAt: hoursAgo(index < 30 ? 0 : 24 * index),
    })),
  );
  const before = await rows(sql`select * from timeline order by key`);
  for (const days of [0, 0, 30]) await partitionTimeline(Date.now() + days * DAY_MS);
  expect(await rows(sql`select * from timeline order by key`)).toEqual(before);

  const scan = scanTimeline(reader.id, [], {
    direction: "desc",
    above: LOWEST_KEY,
    below: HIGHEST_KEY,
    limit: 21,
  });
  const plan = await transaction(async () => {
    // So few rows would otherwise be cheaper to sort.
    await tx().execute(sql`set local enable_sort = off`);
    return (await rows(sql`explain analyze ${scan}`)).map((row) => row["QUERY PLAN"]);
  });
  const scans = plan.filter((line) => / on timeline_\w+/.test(line));
  const [{ name }] = await rows(
    sql`select tableoid::regclass::text as name from timeline order by key desc limit 1`,
  );
  expect(name).toMatch(/^timeline_\d{4}/);
  expect(scans.filter((line) => /actual.* rows=[1-9]/.test(line))).toEqual([
    expect.stringContaining(`on ${name}`),
  ]);
  expect(scans.find((line) => line.includes("on timeline_earlier"))).toContain("never executed");
});
