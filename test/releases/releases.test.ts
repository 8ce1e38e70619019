import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { readConfig } from "@/lib/platform/config/config";
import { rows } from "@/lib/platform/postgres/database";
import { restoreBackup } from "@/lib/transfer/backup/restore-backup";
import { exportSite } from "@/lib/transfer/export/export-site";
import { importSite } from "@/lib/transfer/import/by-admin/run-site-import";
import { importPath } from "@/lib/transfer/import/import-path";
import { findRedirect } from "@/lib/transfer/records/old-urls";
import { openSite, withStores } from "@/server/site";
import { actAs, anonymous, ORIGIN, router } from "../api";
import { createClient } from "../client";
import { newDevice } from "../device";
import { expectSameAnswers } from "../everything";
import { fileWith } from "../inputs";
import { serve } from "../servers";
import { findFaults, runJobs, runLocalJobs, setUpSite } from "../site";
import { runSlowJobs } from "../slow-jobs";
import { createStores } from "../stores";
import { findBreakingChanges } from "./breaking-changes";
import { OLD_URL } from "./lived-in";

const here = import.meta.dirname;
const releases = readdirSync(here).filter((name) => /^\d/.test(name));
const describedBy = (release) => JSON.parse(readFileSync(join(here, release, "openapi.json")));
const unzipped = (release, name) => gunzipSync(readFileSync(join(here, release, name))).toString();
/** The first one that was kept has only its content. */
const livedIn = releases.filter((release) => existsSync(join(here, release, "records.jsonl.gz")));

async function openSiteOf(release) {
  const { settings, remove } = await createStores(inject("postgresUrl"), { redis: false });
  onTestFinished(remove);
  await withStores(readConfig(settings), () => restoreBackup(join(here, release, "site.tar.gz")));
  onTestFinished((await openSite(readConfig(settings))).close);
  return JSON.parse(unzipped(release, "answers.json.gz"));
}

test.for(releases)("a site that %s made is migrated, and reads whole", async (release) => {
  const { credentials, seen } = await openSiteOf(release);
  await runLocalJobs();
  await runLocalJobs();

  expect(seen.length).toBeGreaterThan(100);
  await expectSameAnswers(seen);
  expect(await findFaults()).toEqual([]);
  const device = newDevice();
  await device.send("POST", "/auth/sign-in", credentials);
  await device.post({ body: "After the upgrade" });
});

test.for(livedIn)("the tokens, keys, pins and old URLs of %s are still known", async (release) => {
  const { token, repeat, seen } = await openSiteOf(release);
  const me = await createClient(ORIGIN, token, router).get("/me");
  expect(me.account.handle).toBe("kept");

  const headers = { "idempotency-key": repeat.key };
  const again = await (await actAs("ada")).call("POST", "/posts", { body: repeat.body, headers });
  expect(again.body.post.id).toBe(repeat.id);

  // A restore ends every pin. One that could no longer be read at all would be a 400.
  const { pin } = seen.find(({ path }) => path === "/latest").body;
  expect((await anonymous.call("GET", "/latest", { params: { pin } })).status).toBe(410);
  expect(await findRedirect(OLD_URL)).toMatch(/^\/p\/\d+$/);
});

test.for(livedIn)("the work that waited in %s is done after the upgrade", async (release) => {
  await openSiteOf(release);
  const received = [];
  const hook = await serve(async (request, response) => {
    received.push((await json(request)).type);
    response.end(JSON.stringify({ verdict: "approve" }));
  });
  onTestFinished(hook.stop);
  await rows(sql`update webhooks set url = ${hook.url}`);
  await (await actAs("root")).send("PATCH", "/rules", { classifier: hook.url });
  await runJobs();
  await runJobs();

  expect(received).toEqual(expect.arrayContaining(["post.published", "post.classify"]));
  const kept = await actAs("kept");
  expect(await kept.walk("/users/late/posts")).toHaveLength(1);
  expect((await kept.get("/me/import")).import).toMatchObject({ result: { private: 1 } });
  const { items } = await kept.get("/me/notifications");
  expect(items.map(({ value }) => value.kind).sort()).toEqual(["follow", "like", "mention"]);
});

test.for(livedIn.filter((release) => describedBy(release).paths["/site/import"]))(
  "an import that was previewed in %s can be started after the upgrade",
  async (release) => {
    await openSiteOf(release);
    const root = await actAs("root");
    await root.send("POST", "/site/import/start");
    await runSlowJobs([importSite]);
    expect(await root.walk("/users/previewed/posts")).toHaveLength(1);
  },
);

describe.for(livedIn)("the records that %s exported", (release) => {
  setUpSite({ redis: false });

  test("are imported whole", async () => {
    const records = unzipped(release, "records.jsonl.gz");
    await importPath(fileWith(records));
    await runLocalJobs();
    const parsed = (lines) =>
      lines
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    expect(parsed(await text(exportSite()))).toMatchObject(parsed(records));
  });
});

describe("the API", () => {
  setUpSite({ redis: false });

  test.for(releases)("has no change that breaks a program written for %s", async (release) => {
    expect(findBreakingChanges(describedBy(release), await anonymous.get("/openapi.json"))).toEqual(
      [],
    );
  });
});

const bodyOf = (api) => api.paths["/forums"].post.requestBody.content["application/json"].schema;
const list = (api) => api.paths["/latest"].get;
const parameter = (api, wanted) => list(api).parameters.find(({ name }) => name === wanted);

test.for([
  ["GET /latest is gone", (api) => delete api.paths["/latest"]],
  ["GET /latest lets fewer in", (api) => list(api).security.shift()],
  ["GET /latest parameters needs pin", (api) => (parameter(api, "pin").required = true)],
  ["GET /latest parameters.order takes less", (api) => parameter(api, "order").schema.enum.pop()],
  ["POST /forums body.name is gone", (api) => delete bodyOf(api).properties.name],
  ["POST /forums body needs name", (api) => bodyOf(api).required.push("name")],
  [
    "GET /latest answer.items[].value.html is gone",
    (api) => delete api.components.schemas.Post.properties.html,
  ],
  [
    "GET /latest answer.items[].value.id has another type",
    (api) => (api.components.schemas.Post.properties.id.type = "integer"),
  ],
])("a breaking change is found: %s", ([problem, change]) => {
  const changed = describedBy(releases[0]);
  change(changed);
  expect(findBreakingChanges(describedBy(releases[0]), changed)).toContain(problem);
});
