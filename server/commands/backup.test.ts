import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { readConfig } from "@/lib/platform/config/config";
import { enqueueSlow } from "@/lib/platform/jobs/slow-job";
import { rows } from "@/lib/platform/postgres/database";
import { readMigrations } from "@/lib/platform/postgres/migrate";
import { files } from "@/lib/platform/storage/files";
import { namesOf } from "@/lib/transfer/backup/catalogue";
import { actAs, anonymous } from "@/test/api";
import { runDogear } from "@/test/dogear";
import { expectSameAnswers, readEverything, writeEverything } from "@/test/everything";
import { findFaults, runJobs } from "@/test/site";
import { createStores } from "@/test/stores";
import { withSite } from "../site";

let source, path, before;

async function newSite() {
  const { settings, remove } = await createStores(inject("postgresUrl"), { redis: false });
  onTestFinished(remove);
  return settings;
}

async function contents() {
  const all = {};
  for (const table of await namesOf("tables")) {
    const query = sql`select row(it.*)::text as text from ${sql.raw(table)} as it`;
    if (!["nodes", "settings"].includes(table))
      all[table] = (await rows(query)).map(({ text }) => text).sort();
  }
  for (const { file } of await rows(sql`select file from uploads`))
    all[file] = Buffer.from(await (await files().get(file, null)).arrayBuffer()).toString("base64");
  return all;
}

// From the embedded database, while it is in use.
beforeAll(async () => {
  source = await createStores(undefined, { redis: false });
  path = join(source.settings.DOGEAR_DATA, "site.tar.gz");
  await withSite(readConfig(source.settings), async () => {
    await writeEverything();
    const seen = await readEverything();
    const later = sql`select graphile_worker.add_job('later', '{"a":1}', run_at := '2998-01-01')`;
    await rows(later);
    await enqueueSlow({ name: "slow" }, [{ id: "7", lane: "own", runAt: new Date("2997-01-01") }]);
    const { pin } = await anonymous.get("/latest");
    before = {
      seen,
      pin,
      contents: await contents(),
      saved: await runDogear(["backup", path], source.settings),
    };
  });
});
afterAll(() => source.remove());

test("a site moves from the embedded database to Postgres, with every row, file and waiting job", async () => {
  expect(before.saved).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\d+ rows and 8 files/),
  });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  const settings = await newSite();
  expect(await runDogear(["restore", path], settings)).toMatchObject({ status: 0, stderr: "" });

  await withSite(readConfig(settings), async () => {
    expect(await contents()).toEqual(before.contents);
    expect(
      await rows(sql`select from graphile_worker.jobs where run_at = '2998-01-01'`),
    ).toHaveLength(1);
    expect(await rows(sql`select flags from graphile_worker.jobs where key = 'slow:7'`)).toEqual([
      { flags: { own: true } },
    ]);
    await expectSameAnswers(before.seen);
    expect((await anonymous.call("GET", "/latest", { params: { pin: before.pin } })).status).toBe(
      410,
    );

    const id = await (await actAs("ada")).post({ body: "Moved" });
    await runJobs();
    expect((await anonymous.walk("/latest"))[0]).toBe(id);
    expect(await findFaults()).toEqual([]);
  });
  expect((await runDogear(["restore", path], settings)).stderr).toContain("has tables already");
  expect((await runDogear(["backup", path], settings)).stderr).toContain("exists already");
  expect((await runDogear(["backup", `${path}s/a`], settings)).stderr).toContain("no folder");
});

test("a file that is cut short, foreign or newer is refused, and leaves the database empty", async () => {
  const [settings, bytes] = [await newSite(), readFileSync(path)];
  const { length } = readMigrations();
  const newer = gunzipSync(bytes)
    .toString("latin1")
    .replace(`"migrations":${length}`, '"migrations":99');
  for (const [content, words] of [
    [bytes.subarray(0, -4), "damaged or cut short"],
    ["{}", "was not written by"],
    [gzipSync(Buffer.from(newer, "latin1")), "newer Dogear"],
  ]) {
    writeFileSync(`${path}.bad`, content);
    const outcome = await runDogear(["restore", `${path}.bad`], settings);
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
  }
  expect((await runDogear(["restore", path], settings)).status).toBe(0);
  rmSync(join(settings.DOGEAR_DATA, "media"), { recursive: true });
  expect((await runDogear(["backup", `${path}.3`], settings)).stderr).toContain(
    "None of the site's media",
  );
});

test("a folder without a site is not backed up as an empty one", async () => {
  const DOGEAR_DATA = join(source.settings.DOGEAR_DATA, "elsewhere");
  expect((await runDogear(["backup", `${path}.2`], { DOGEAR_DATA })).stderr).toContain("no site");
  expect(existsSync(DOGEAR_DATA)).toBe(false);
  expect((await runDogear(["backup", `${path}.2`], await newSite())).stderr).toContain("no site");
});
