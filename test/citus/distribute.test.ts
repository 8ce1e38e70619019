import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { readConfig } from "@/lib/platform/config/config";
import { recordQueries } from "@/lib/platform/postgres/record-queries";
import { runtime } from "@/lib/platform/process/runtime";
import { withSite } from "@/server/site";
import { actAs, anonymous } from "../api";
import { idsOf } from "../client";
import { makeThread } from "../content";
import { runDogear } from "../dogear";
import { expectSameAnswers, readEverything, writeEverything } from "../everything";
import { ask } from "../postgres";
import { findFaults, runJobs } from "../site";
import { createStores } from "../stores";
import { countEntriesOn, distributeSite, runDistribute } from "./cluster";

const workers = inject("workerUrls");

async function newSite() {
  const { settings, remove } = await createStores(inject("postgresUrl"), { redis: false });
  onTestFinished(remove);
  return settings;
}

async function countEntries({ DATABASE_URL }) {
  return (await ask(DATABASE_URL, "select count(*)::int from entries"))[0].count;
}

async function expectWhole(seen) {
  expect(runtime().isDistributed).toBe(true);
  await expectSameAnswers(seen);
  expect(await findFaults()).toEqual([]);
}

test("a site with content is spread over both workers, keeps its pins, and is backed up and restored", async () => {
  const settings = await newSite();
  const { seen, latest } = await withSite(readConfig(settings), async () => {
    await writeEverything();
    return { seen: await readEverything(), latest: await anonymous.get("/latest") };
  });
  const entries = await countEntries(settings);

  expect(await distributeSite(settings, workers)).toMatch(
    /^(\S+ has 3 shards, with \d+ entries.\n){2}$/,
  );
  const [first, second] = await countEntriesOn(workers, settings);
  console.log(`The two workers have ${first} and ${second} of ${entries} entries.`);
  expect(Math.min(first, second)).toBeGreaterThan(entries / 5);
  expect(first + second).toBe(entries);

  const path = join(settings.DOGEAR_DATA, "site.tar.gz");
  await withSite(readConfig(settings), async () => {
    await expectWhole(seen);
    expect(await runDogear(["backup", path], settings)).toMatchObject({ status: 0, stderr: "" });
    await (await actAs("ada")).post({ body: "Later" });
    await runJobs();
    expect(idsOf(await anonymous.get("/latest", { pin: latest.pin }))).toEqual(idsOf(latest));
    expect((await anonymous.get("/latest", { since: latest.pin })).total).toBe(1);
  });

  const restored = await newSite();
  expect(await runDogear(["restore", path], restored)).toMatchObject({ status: 0, stderr: "" });
  await distributeSite(restored, workers);
  expect(await countEntries(restored)).toBe(entries);
  await withSite(readConfig(restored), () => expectWhole(seen));
});

test("a worker joins a site that is in use, and a page's keys then come from one shard", async () => {
  const settings = await newSite();
  await distributeSite(settings, workers.slice(0, 1));
  await withSite(readConfig(settings), async () => {
    const thread = await makeThread(await actAs("ada", "admin"), 60);
    const { pin } = await anonymous.get(thread.path);
    const ids = [...thread.ids];
    let isJoining = true;
    const joining = distributeSite(settings, workers.slice(1)).finally(() => (isJoining = false));
    while (isJoining) ids.push(...(await thread.add([undefined])));
    expect(await joining).toMatch(/^(\S+ has 3 shards, with \d+ entries.\n){2}$/);
    expect(await anonymous.walk(thread.path)).toEqual(ids);

    const { result, queries } = await recordQueries(() =>
      anonymous.get(thread.path, { pin, page: 2 }),
    );
    expect(idsOf(result)).toEqual(ids.slice(20, 40));
    const ofLists = queries.filter(({ text }) => /from (entries|slices)/.test(text));
    expect(ofLists).not.toEqual([]);
    for (const { text, params } of ofLists) {
      const plan = await runtime().pool.query(`explain ${text}`, params);
      expect(JSON.stringify(plan.rows).match(/Task Count: \d+/g)).toEqual(["Task Count: 1"]);
    }
    await runJobs();
    expect(await findFaults()).toEqual([]);
  });
});

test("it says what is missing, and leaves a running site as it is", async () => {
  const settings = await newSite();
  const refusal = async (...args) => (await runDistribute(args, settings)).stderr;
  expect(await refusal()).toContain("Name the workers");
  expect(await refusal(new URL(workers[0]).host)).toContain("needs a database of the same name");
  await withSite(readConfig(settings), async () => {
    await expect(distributeSite(settings, workers)).rejects.toThrow("Stop the site");
    expect(await ask(settings.DATABASE_URL, "select from pg_dist_partition")).toEqual([]);
  });

  expect(await refusal()).toBe("");
  const withReplica = { ...settings, DATABASE_REPLICA_URLS: settings.DATABASE_URL };
  expect((await runDogear(["check"], withReplica)).stderr).toContain("cannot read from replicas");
});
