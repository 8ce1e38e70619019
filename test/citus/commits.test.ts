import { sql } from "drizzle-orm";
import { expect, inject, test } from "vitest";
import { changeLists } from "@/lib/lists/change-lists";
import { forAudience, namedList } from "@/lib/lists/list";
import { holdLists } from "@/lib/lists/lock-lists";
import { totalAt } from "@/lib/lists/merged-pins";
import { moveEntries } from "@/lib/lists/move-entries";
import { sizesOf } from "@/lib/lists/peek";
import { takePin, takePins } from "@/lib/lists/pins";
import { itemOf, makeKey } from "@/lib/platform/ids/key";
import { newId } from "@/lib/platform/ids/new-id";
import { commitsSettled, rows, snapshot, transaction } from "@/lib/platform/postgres/database";
import { liftTimeouts } from "@/lib/platform/postgres/long-transaction";
import { actAs, anonymous } from "../api";
import { makeThread, times } from "../content";
import { follow, keysOf } from "../list-model";
import { ask } from "../postgres";
import { findFaults, runJobs, setUpSite } from "../site";
import { siteOn } from "./cluster";

const stores = setUpSite();

async function workerOf(list) {
  const [{ port }] = await rows(sql`
    select nodeport as port from pg_dist_shard_placement
    where shardid = get_shard_id_for_distribution_column('lists', ${list.id}::uuid)`);
  return inject("workerUrls").find((url) => new URL(url).port === String(port));
}

/** A list with some items, and an empty part of it that is on the other worker. */
async function listAndPart(count) {
  const audience = newId();
  const list = namedList(`model:${newId()}`);
  const part = forAudience(list, audience);
  if ((await workerOf(list)) === (await workerOf(part))) return listAndPart(count);
  const keys = times(count, (time) => makeKey(time + 1, newId()));
  await transaction(() => changeLists({ add: keys.map((key) => ({ list, key })) }));
  return { list, part, keys, audiences: { reader: "1", ids: [audience] } };
}

/** Commits `work` everywhere but on the worker of `list`, as if that had gone down between the two phases. */
async function commitWithout(list, work) {
  const writer = {};
  const committing = transaction(async () => {
    await work();
    // The coordinator's commit then waits for a standby that does not exist, with the workers prepared.
    [{ pid: writer.pid }] = await rows(
      sql`select pg_backend_pid() as pid, set_config('synchronous_commit', 'on', true)`,
    );
  });
  const waiting = sql`select from pg_stat_activity where datname = current_database() and wait_event = 'SyncRep'`;
  await expect.poll(() => rows(waiting)).toHaveLength(1);
  await ask(
    siteOn(await workerOf(list), stores().settings),
    `select pg_terminate_backend(pid, 10000) from pg_stat_activity
      where datname = current_database() and starts_with(query, 'PREPARE TRANSACTION')`,
  );
  await rows(sql`select pg_cancel_backend(${writer.pid}::int)`);
  await committing;
}

// It comes first, because the check knows nothing of the lists that the later tests make.
test("a list whose worker has lost a commit is found by the check, and is whole after a repair", async () => {
  const thread = await makeThread(await actAs("ada", "admin"), 3);
  await runJobs();
  const { list, pin } = await anonymous.get(thread.path);
  await rows(sql`delete from entries where list = ${list} and item = ${thread.ids[3]}`);
  await rows(sql`update slices set size = size - 1, version = 1 where list = ${list}`);
  await rows(sql`update lists set size = size - 1, version = version - 1 where id = ${list}`);
  expect((await anonymous.call("GET", thread.path)).status).toBe(503);

  expect((await findFaults({ repair: true }))[0]).toContain("has lost commits");
  expect(await anonymous.walk(thread.path)).toEqual(thread.ids);
  expect((await anonymous.call("GET", thread.path, { params: { pin } })).status).toBe(410);
  expect(await findFaults()).toEqual([]);
});

test("a move that only one worker has committed is in no pin, until the other has too", async () => {
  const { list, part, keys } = await listAndPart(3);
  await commitWithout(part, () => moveEntries([{ item: itemOf(keys[0]), from: list, to: part }]));
  expect(await sizesOf([list, part])).toEqual([2, 0]);

  await expect(takePins([list, part])).rejects.toMatchObject({ code: "unavailable" });
  await commitsSettled();
  expect(await takePins([list, part])).toMatchObject([{ size: 2 }, { size: 1 }]);
});

test("a write that was acknowledged is in the next pin, although its worker missed the commit", async () => {
  const { list } = await listAndPart(1);
  await commitWithout(list, () => changeLists({ add: [{ list, key: makeKey(9, newId()) }] }));
  expect(await sizesOf([list])).toEqual([1]);

  const [pin] = await Promise.all([takePin(list), commitsSettled()]);
  expect(pin.size).toBe(2);
});

test("a long snapshot can lift the workers' limit on idle transactions", async () => {
  const { list } = await listAndPart(1);
  const limitOnWorker = sql`select current_setting('idle_in_transaction_session_timeout') || left(name, 0) as limit
    from lists where id = ${list.id}`;
  await snapshot(async () => {
    await rows(sql`set local idle_in_transaction_session_timeout = '1h'`);
    expect(await rows(limitOnWorker)).toEqual([{ limit: "1h" }]);
    await liftTimeouts();
    expect(await rows(limitOnWorker)).toEqual([{ limit: "0" }]);
  });
});

test("readers and snapshots have each item once, while items move between two workers", async () => {
  const { list, part, keys, audiences } = await listAndPart(12);
  let isMoving = true;
  async function move(key) {
    for (const [from, to] of times(20, (n) => (n % 2 ? [part, list] : [list, part])))
      await transaction(() => moveEntries([{ item: itemOf(key), from, to }]));
  }
  async function watch(look) {
    while (isMoving) await look();
  }
  await Promise.all([
    Promise.all(keys.slice(0, 3).map(move)).finally(() => (isMoving = false)),
    watch(async () => {
      const pages = await follow({ list, audiences }, { order: "oldest", limit: 5 }, "next");
      expect(keysOf(pages)).toEqual(keys);
    }),
    watch(async () => {
      const [whole, ...parts] = await takePins([list, part]);
      expect(totalAt({ ...whole, parts })).toBe(keys.length);
    }),
    watch(() =>
      snapshot(async () => {
        const [[first], [second]] = [await sizesOf([list]), await sizesOf([part])];
        expect(first + second).toBe(keys.length);
      }),
    ),
  ]);
});

test("the loser of a deadlock between two workers runs again, and each write counts once", async () => {
  const { list, part } = await listAndPart(1);
  await transaction(() => changeLists({ add: [{ list: part, key: makeKey(1, newId()) }] }));
  let [tries, holding] = [0, 0];
  const write = (first, second) =>
    transaction(async () => {
      tries++;
      await holdLists([first]);
      holding++;
      await expect.poll(() => holding).toBeGreaterThan(1);
      await holdLists([second]);
      const key = makeKey(2, newId());
      await changeLists({ add: [first, second].map((it) => ({ list: it, key })) });
    });
  await Promise.all([write(list, part), write(part, list)]);

  expect(tries).toBe(3);
  expect(await takePins([list, part])).toMatchObject(times(2, () => ({ version: 3, size: 3 })));
});
