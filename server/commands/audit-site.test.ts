// `dogear audit` on a running Dogear: its lab's schemes, and every list with `--site`.
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, inject, onTestFinished, test, vi } from "vitest";
import { createClient } from "@/test/client";
import { makeProfile } from "@/test/content";
import { runDogear, spawnDogear, startDogear, tokenFor } from "@/test/dogear";
import { serve, tempFolder, waitForOutput } from "@/test/servers";
import { createStores } from "@/test/stores";

let stores, site, token, admin;
beforeAll(async () => {
  stores = await createStores(inject("postgresUrl"), { redis: false });
  site = await startDogear([], stores.settings);
  token = await tokenFor(stores.settings, "root", "--role", "admin");
  admin = createClient(site.url, token);
  const { path } = await makeProfile(admin, 30);
  const posts = await admin.walk(path);
  await vi.waitUntil(async () => (await admin.walk("/latest")).length === posts.length, 10_000);
});
afterAll(async () => {
  await site.stop();
  await stores.remove();
});

const auditSite = (url, ...flags) =>
  runDogear(["audit", "--site", url, ...flags], { DOGEAR_TOKEN: token });

/** What the site has, as far as an audit might add to it. */
async function contents() {
  const lists = [
    "/forums",
    "/groups",
    "/members",
    "/latest",
    "/trending",
    "/reviews",
    "/rosters/staff",
    "/rosters/pending",
    "/rosters/suspended",
  ];
  return [
    await admin.get("/users", { prefix: "audit" }),
    ...(await Promise.all(lists.map((path) => admin.walk(path)))),
  ];
}

/** The site behind a proxy. `alter` may change a request's URL, and may give a function that changes the JSON answer. */
async function startProxy(alter) {
  const proxy = await serve(async (request, response) => {
    const { method } = request;
    const url = new URL(request.url, site.url);
    const change = alter(url, method) ?? ((body) => body);
    const { authorization = "", cookie = "" } = request.headers;
    const body = method === "GET" ? undefined : await buffer(request);
    const answer = await fetch(url, {
      method,
      body,
      headers: authorization ? { authorization } : { cookie },
    });
    const text = await answer.text();
    const headers = {
      "content-type": "application/json",
      "set-cookie": answer.headers.getSetCookie(),
    };
    response
      .writeHead(answer.status, headers)
      .end(text && JSON.stringify(change(JSON.parse(text))));
  });
  onTestFinished(proxy.stop);
  return proxy.url;
}

test(
  "every list of the API passes in every order, and nothing is left behind",
  { timeout: 600_000 },
  async () => {
    const before = await contents();
    const { status, stdout, stderr } = await auditSite(site.url, "--strict", "--json");
    expect(status, stderr).toBe(0);
    const { verdict, lists, skipped } = JSON.parse(stdout);
    expect([verdict, skipped.map(({ list }) => list)]).toEqual(["pass", ["/failed-jobs"]]);

    // Any route with a cursor is a list. Each value of its `order`, `view`, `shelf` or the like names another.
    const { paths } = await admin.get("/openapi.json");
    const wanted = Object.entries(paths).flatMap(([route, { get }]) => {
      if (!get?.parameters.some(({ name }) => name === "cursor")) return [];
      if (route.startsWith("/lab/") || route === "/failed-jobs") return [];
      return get.parameters.flatMap(({ name, schema }) =>
        (schema.enum ?? []).map((value) => [route, `${name}=${value}`]),
      );
    });
    const isAudited = ([route, choice]) =>
      lists.some(({ list }) => list.startsWith(`${route} (`) && list.includes(choice));
    expect(wanted).toContainEqual(["/posts/{id}/comments", "view=nested"]);
    expect(wanted.filter((it) => !isAudited(it))).toEqual([["/members", "role=admin"]]);
    await expect.poll(contents).toEqual(before);
  },
);

test("a list that pages by OFFSET fails, whether it is the audit's own or the site's", async () => {
  const url = await startProxy(({ pathname, searchParams }) => {
    if (!/\/(threads\/\d+\/posts|latest)$/.test(pathname)) return;
    if (searchParams.has("cursor")) searchParams.set("page", searchParams.get("cursor"));
    for (const name of ["cursor", "pin"]) searchParams.delete(name);
    return (page) => ({ ...page, next: page.next && String(page.page + 1) });
  });
  for (const only of ["/threads/{id}/posts", "/latest"]) {
    const { status, stdout } = await auditSite(url, "--only", only, "--json");
    const { verdict, lists } = JSON.parse(stdout);
    expect([status, verdict, new Set(lists.map((it) => it.verdict))]).toEqual([
      1,
      "fail",
      new Set(["fail"]),
    ]);
  }
});

test("a list that the command does not know makes the verdict inconclusive", async () => {
  const url = await startProxy(({ pathname }) => {
    if (pathname.endsWith("/openapi.json"))
      return (it) => ({ paths: { "/polls": it.paths["/latest"] } });
  });
  expect(await auditSite(url, "--strict")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/error: \/polls: .* does not know how to disturb/),
  });
});

test("it cleans up after a failure", async () => {
  const before = await contents();
  const url = await startProxy((url) => {
    if (url.pathname.endsWith("/threads")) url.searchParams.set("limit", "0");
  });
  expect(await auditSite(url)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/answered 400/),
  });
  await expect.poll(contents).toEqual(before);
});

test("it cleans up after Ctrl-C, even if that is pressed twice", async () => {
  const before = await contents();
  const child = spawnDogear(["audit", "--site", site.url], { DOGEAR_TOKEN: token });
  await waitForOutput(child, /Read \/threads/);
  expect(await contents()).not.toEqual(before);

  const [cleaning, exit] = [waitForOutput(child, /Cleaning up/), once(child, "exit")];
  child.kill("SIGINT");
  await cleaning;
  child.kill("SIGINT");
  expect((await exit)[0]).not.toBe(0);
  await expect.poll(contents).toEqual(before);
});

test("it names what it could not clean up", async () => {
  const url = await startProxy((url, method) => {
    if (method === "DELETE" && url.pathname.includes("/users/"))
      url.pathname = "/api/v1/users/root";
  });
  const { status, stdout, stderr } = await auditSite(url, "--only", "/tags");
  expect([status, stdout]).toEqual([1, expect.stringContaining("Verdict: pass")]);
  const [, path] = /Still to do: DELETE \/api\/v1(\/users\/audit_\w+)/.exec(stderr);
  expect((await admin.call("DELETE", path)).status).toBe(204);
});

test("it refuses to start without an admin's token", async () => {
  const errorWith = async (settings) =>
    (await runDogear(["audit", "--site", site.url], settings)).stderr;
  expect(await errorWith({})).toMatch(/^error: DOGEAR_TOKEN: must be an admin's token/);
  expect(await errorWith({ DOGEAR_TOKEN: await tokenFor(stores.settings, "ada") })).toMatch(
    /^error: .* 403: Only an admin/,
  );
});

/** Audits a scheme on a new timeline, on which `action` happens after page 1. */
async function auditScheme(scheme, action, prepare = async () => []) {
  const { id } = (await admin.send("POST", "/lab/timelines", {})).timeline;
  const timeline = `/lab/timelines/${id}`;
  const authorization = `Bearer ${token}`;
  const request = { method: "POST", headers: { authorization }, body: JSON.stringify({ action }) };
  const script = `fetch("${site.url}/api/v1${timeline}/steps", ${JSON.stringify(request)})`;
  const between = `if [ $AUDIT_PAGE = 1 ]; then node -e '${script}'; fi`;
  const list = `${site.url}/api/v1${timeline}/schemes/${scheme}`;
  const flags = [
    "--between",
    between,
    "--json",
    "-H",
    `Authorization: ${authorization}`,
    ...(await prepare(timeline)),
  ];
  const report = JSON.parse((await runDogear(["audit", list, ...flags], {})).stdout);
  return [
    report.verdict,
    ...["repeated", "lost", "misordered"].filter((kind) => report[kind].length > 0),
  ];
}

test.each([
  ["offset", "new", ["fail", "repeated"]],
  ["offset", "delete", ["fail", "lost"]],
  ["time", "batch", ["fail", "lost"]],
  ["prefetch", "batch", ["fail", "lost"]],
  ["key", "heat", ["fail", "repeated", "lost"]],
  ...["new", "batch", "late", "delete", "heat"].map((action) => ["pinned", action, ["pass"]]),
])(
  "with only --between, the lab's %s scheme under the trouble %s gives %j",
  async (scheme, action, outcome) => {
    expect(await auditScheme(scheme, action)).toEqual(outcome);
  },
);

test("the lab's arrival ids show every post once, and fail only against the true order", async () => {
  const folder = tempFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  async function expectTrueOrder(timeline) {
    await admin.send("POST", `${timeline}/steps`, { action: "late" });
    writeFileSync(
      join(folder, "ids"),
      JSON.stringify(await admin.walk(`${timeline}/schemes/pinned`)),
    );
    return ["--expect", join(folder, "ids"), "--expect-order"];
  }
  expect(await auditScheme("arrival", "late")).toEqual(["pass"]);
  expect(await auditScheme("arrival", "new", expectTrueOrder)).toEqual(["fail", "misordered"]);
});
