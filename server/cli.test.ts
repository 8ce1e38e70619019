import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { createClient, toLines } from "@/test/client";
import { makeThread, times } from "@/test/content";
import { runDogear, startDogear, tokenFor, tokensFor } from "@/test/dogear";
import { hasPostgres, hasRedis } from "@/test/programs";
import { freePort, stopProcess } from "@/test/servers";
import { createStores } from "@/test/stores";

async function newSettings(postgresUrl) {
  const stores = await createStores(postgresUrl, { redis: false });
  onTestFinished(() => stores.remove());
  return stores.settings;
}

async function start(flags, settings) {
  const server = await startDogear(flags, settings);
  onTestFinished(() => server.stop());
  return server;
}

async function adminOf(server, settings) {
  return createClient(server.url, await tokenFor(settings, "root", "--role", "admin"));
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const socketsOf = (settings) => readdirSync(join(settings.DOGEAR_DATA, "run"));

describe("on the embedded database", () => {
  test("a site stops without a trace, keeps its data, pins and schedule, and can start afresh", async () => {
    const settings = { ...(await newSettings()), REDIS_URL: hasRedis ? undefined : "off" };
    const first = await start([], settings);
    expect(first.output).toContain("embedded PGlite");
    expect(first.output).toContain(hasRedis ? "a private Redis" : "none");
    expect(first.output).toMatch(/\/setup\?token=\S+/);

    const admin = await adminOf(first, settings);
    const thread = await makeThread(admin, 30);
    const { pin } = await admin.get(thread.path);
    await admin.remove(thread.ids[3]);
    const publishAt = new Date(Date.now() + 1500).toISOString();
    const scheduled = await admin.post({ publishAt });
    const databasePid = Number(socketsOf(settings).join().match(/\d+/)[0]);
    await first.stop();
    expect([first.process.exitCode, isRunning(databasePid), socketsOf(settings)]).toEqual([
      0,
      false,
      [],
    ]);

    const second = await start([], settings);
    expect(second.output).not.toContain("/setup");
    expect(await createClient(second.url).walk(thread.path, { pin })).toEqual(thread.ids);
    await expect
      .poll(() => createClient(second.url).walk("/users/root/posts"))
      .toEqual([scheduled]);
    await stopProcess(second.process, "SIGKILL");
    await expect.poll(() => socketsOf(settings)).toEqual([]);

    const fresh = await start(["--fresh"], settings);
    expect((await createClient(fresh.url).get("/forums")).total).toBe(0);
  });

  test("the commands work with no server running", async () => {
    const settings = await newSettings();
    const file = join(settings.DOGEAR_DATA, "input.jsonl");
    const thread = {
      type: "thread",
      ref: "t",
      author: "ada",
      title: "T",
      body: "x",
      publishedAt: "2020-01-01T00:00:00Z",
    };
    writeFileSync(file, toLines([thread, { type: "post", thread: "t", author: "bo", body: "y" }]));

    const imported = await runDogear(["import", file, "--forum", "general", "--json"], settings);
    expect(JSON.parse(imported.stdout)).toMatchObject({
      format: "records",
      accounts: 2,
      threads: 1,
      posts: 2,
    });
    expect(await runDogear(["check"], settings)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("agree"),
    });
    const tokens = await tokensFor(settings, "bo", "new", "ada");

    const { url } = await start(["--demo"], settings);
    const owners = await Promise.all(tokens.map((token) => createClient(url, token).get("/me")));
    expect(owners.map(({ account }) => account.handle)).toEqual(["bo", "new", "ada"]);
    expect((await createClient(url).get("/forums")).total).toBe(1);
  });
});

describe.skipIf(!hasPostgres)("on Postgres", () => {
  test("an import succeeds though an unfinished index cannot be dropped, and the next one drops it", async () => {
    const settings = await newSettings(inject("postgresUrl"));
    const file = join(settings.DOGEAR_DATA, "input.jsonl");
    writeFileSync(file, toLines([{ type: "post", ref: "p", author: "ada", body: "A post" }]));
    await tokenFor(settings, "ada");
    const [reader, packer] = times(2, () => new pg.Client(settings.DATABASE_URL));
    for (const client of [reader, packer]) {
      await client.connect();
      onTestFinished(() => client.end());
    }
    await reader.query("begin; lock table posts in row exclusive mode");
    await packer.query("set lock_timeout = 1");
    await expect(packer.query("reindex index concurrently posts_pkey")).rejects.toThrow("timeout");

    const impatient = { ...settings, PGOPTIONS: "-c lock_timeout=1s" };
    expect(await runDogear(["import", file], impatient)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("posts 1"),
      stderr: expect.stringMatching(/Warning: the import is complete.*lock timeout/),
    });
    await reader.query("commit");
    expect((await runDogear(["import", file], settings)).stderr).not.toContain("Warning");
    expect((await reader.query("select from pg_index where not indisvalid")).rows).toEqual([]);
  });

  test("two servers start at once on an empty database, and share pins, jobs and takedowns", async () => {
    const settings = await newSettings(inject("postgresUrl"));
    const [one, other] = await Promise.all(times(2, () => start([], settings)));
    expect(one.output).not.toContain(new URL(settings.DATABASE_URL).password);

    const admin = await adminOf(one, settings);
    const older = await makeThread(admin, 30);
    const newer = await makeThread(admin, 31, { forum: older.forum });
    const { next } = await admin.get(older.path);
    const reader = createClient(other.url);
    expect(await reader.walk(older.path, { cursor: next })).toEqual(older.ids.slice(20));

    await admin.post({ threadId: older.id });
    await expect
      .poll(() => reader.walk(`/forums/${older.forum}/threads`))
      .toEqual([older.id, newer.id]);

    const stateFor = async (headers = {}) =>
      (await reader.call("GET", older.path, { params: { cursor: next }, headers })).body.items[5]
        .state;
    expect(await stateFor()).toBe("live");
    await admin.send("POST", `/posts/${older.ids[25]}/take-down`);
    expect(await stateFor({ "cache-control": "no-cache" })).toBe("gone");
    // An answer that visitors share has a second to follow.
    await sleep(1000);
    expect(await stateFor()).toBe("gone");
  });
});

test("a body past the limit gets its answer, with or without a declared length", async () => {
  const settings = await newSettings(inject("postgresUrl"));
  const server = await start([], settings);
  const token = await tokenFor(settings, "ada");
  const large = new Blob(["x".repeat(8 * 2 ** 20)]);

  for (const body of [large, large.stream()]) {
    const request = {
      method: "POST",
      body,
      duplex: "half",
      headers: { authorization: `Bearer ${token}` },
    };
    expect((await fetch(`${server.url}/api/v1/posts`, request)).status).toBe(413);
  }
  expect(await createClient(server.url).get("/health")).toEqual({ status: "ok" });

  const second = await runDogear(["start"], { ...settings, PORT: new URL(server.url).port });
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining("is in use") });
});

test.for([
  [["import", "/no/such/file"], {}, "does not exist"],
  [["import", ".", "--forum", "a b"], {}, "--forum: must be"],
  [["token", "no way"], {}, 'handle "no way"'],
  [["token", "ada", "--role", "king"], {}, "king"],
  [["start"], { PORT: "eighty" }, "PORT: must be a number"],
  [["start", "--fresh"], { DATABASE_URL: "postgres://127.0.0.1/x" }, "--fresh only"],
  [["start", "--processes", "0"], {}, "--processes: must be auto, or a whole number"],
  [["check"], {}, "no site here"],
  [["export"], { DATABASE_URL: undefined }, "no site here"],
  [["nonsense"], {}, "unknown command"],
])("dogear %j fails with one clear line", async ([args, settings, words]) => {
  const outcome = await runDogear(args, {
    ...(await newSettings(inject("postgresUrl"))),
    ...settings,
  });
  expect(outcome).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: .*\n$/),
  });
  expect(outcome.stderr).toContain(words);
});

test("a database that cannot be reached is one clear line", async () => {
  const { stderr } = await runDogear(["check"], {
    DATABASE_URL: `postgres://127.0.0.1:${await freePort()}/x`,
  });
  expect(stderr).toMatch(/^error: Cannot connect to the database: .*ECONNREFUSED.*\n$/);
});
