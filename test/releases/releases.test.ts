import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { restoreBackup } from "@/lib/backup/restore-backup";
import { readConfig } from "@/lib/platform/config";
import { openSite, withStores } from "@/server/site";
import { anonymous } from "../api";
import { newDevice } from "../device";
import { expectSameAnswers } from "../everything";
import { findFaults, runJobs, setUpSite } from "../site";
import { createStores } from "../stores";
import { findBreakingChanges } from "./breaking-changes";

const here = import.meta.dirname;
const releases = readdirSync(here).filter((name) => /^\d/.test(name));
const describedBy = (release) => JSON.parse(readFileSync(join(here, release, "openapi.json")));

test.for(releases)("a site that %s made is migrated, and reads whole", async (release) => {
  const { settings, remove } = await createStores(inject("postgresUrl"), { redis: false });
  onTestFinished(remove);
  await withStores(readConfig(settings), () => restoreBackup(join(here, release, "site.tar.gz")));
  onTestFinished((await openSite(readConfig(settings))).close);
  await runJobs();

  const { credentials, seen } = JSON.parse(
    gunzipSync(readFileSync(join(here, release, "answers.json.gz"))),
  );
  expect(seen.length).toBeGreaterThan(100);
  await expectSameAnswers(seen);
  expect(await findFaults()).toEqual([]);
  const device = newDevice();
  await device.send("POST", "/auth/sign-in", credentials);
  await device.post({ body: "After the upgrade" });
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
