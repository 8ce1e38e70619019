// `dogear start --processes`.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createConnection } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { times } from "@/test/content";
import { startDogear, tokenFor } from "@/test/dogear";
import { readMetric } from "@/test/metrics";
import { freePort } from "@/test/servers";
import { createStores } from "@/test/stores";

let stores, site, token, metricsPort;
beforeAll(async () => {
  // Without Redis, nothing but their shared marks tells one process of another's write.
  stores = await createStores(inject("postgresUrl"), { redis: false });
  token = await tokenFor(stores.settings, "root", "--role", "admin");
  metricsPort = await freePort();
  site = await startDogear(["--processes", "2"], {
    ...stores.settings,
    DOGEAR_METRICS_PORT: String(metricsPort),
  });
});
afterAll(async () => {
  await site.stop();
  await stores.remove();
});

const metric = (name) => readMetric(metricsPort, `dogear_${name}`);

function processIds() {
  const listed = execFileSync("ps", ["-A", "-o", "ppid=,pid=,args="], { encoding: "utf8" }).split(
    "\n",
  );
  const own = listed
    .map((it) => it.trim().split(/\s+/))
    .filter(([parent]) => Number(parent) === site.process.pid);
  return own.flatMap(([, id, ...args]) => (args.includes("--supervised") ? Number(id) : []));
}

function isListening() {
  const socket = createConnection(Number(new URL(site.url).port), "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

function begin(method, path, agent) {
  const headers =
    method === "GET"
      ? {}
      : { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const call = request(`${site.url}/api/v1${path}`, { method, headers, agent });
  const answer = once(call, "response").then(async ([it]) => ({
    status: it.statusCode,
    body: await json(it),
  }));
  return { call, answer };
}

/** Keeps one connection, and so one process. New connections go to the processes in turn. */
async function connect() {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  function send(method, path, body) {
    const { call, answer } = begin(method, path, agent);
    call.end(body && JSON.stringify(body));
    return answer;
  }
  await send("GET", "/health");
  return send;
}

test("what is written through one process is in the next read through another", async () => {
  const [write, read] = [await connect(), await connect()];
  await write("POST", "/posts", { body: "First" });
  for (const round of times(10, (at) => at + 1)) {
    // Asked for twice, an answer is kept for other visitors.
    for (const path of ["/site", "/users/root/posts", "/users/root/posts"]) await read("GET", path);
    await write("PATCH", "/site", { name: `Round ${round}` });
    await write("POST", "/posts", { body: `Round ${round}` });
    expect((await read("GET", "/site")).body.site.name).toBe(`Round ${round}`);
    expect((await read("GET", "/users/root/posts")).body.total).toBe(round + 1);
  }
});

test("the metrics count for all, and lose nothing when a process dies and is replaced", async () => {
  const counted = () => metric('request_seconds_count{method="GET",route="/api/v1/health"');
  const before = await counted();
  for (let call = 0; call < 4; call++) await connect();
  expect([
    await metric("processes "),
    await metric('up{store="postgres"}'),
    await counted(),
  ]).toEqual([2, 1, before + 4]);

  const [victim] = processIds();
  process.kill(victim, "SIGKILL");
  await expect.poll(() => metric("process_restarts_total")).toBe(1);
  // The one that is starting takes no request yet.
  for (let call = 0; call < 4; call++)
    expect((await (await connect())("GET", "/forums")).status).toBe(200);
  await expect.poll(() => metric("processes ")).toBe(2);
  expect(await counted()).toBe(before + 8);
  expect(processIds()).toHaveLength(2);
  expect(processIds()).not.toContain(victim);
});

/** A request on a new connection, which gives its status or the code of its error. */
function probe() {
  const { call, answer } = begin("GET", "/health", new Agent());
  call.end();
  return answer.then(
    ({ status }) => status,
    ({ code }) => code,
  );
}

test("a stuck process holds up one connection, which ends when the process is replaced", async () => {
  const [victim] = processIds();
  process.kill(victim, "SIGSTOP");
  const outcomes = [];
  await Promise.all(times(6, async () => outcomes.push(await probe())));
  expect(outcomes).toEqual([...times(5, () => 200), "ECONNRESET"]);
  await expect.poll(() => metric("process_restarts_total")).toBe(2);
  await expect.poll(() => metric("processes ")).toBe(2);
  expect(processIds()).not.toContain(victim);
});

test("while no process serves, the port answers 503, and not for longer", async () => {
  for (const id of processIds()) process.kill(id, "SIGKILL");
  await expect.poll(probe).toBe(503);
  const [send, statuses] = [await connect(), []];
  while (statuses.at(-1) !== 200) {
    statuses.push((await send("GET", "/health")).status);
    await sleep(50);
  }
  expect(new Set(statuses)).toEqual(new Set([503, 200]));
  await expect.poll(() => metric("processes ")).toBe(2);
});

test("a signal lets every process finish its requests, and then ends them all", async () => {
  const ids = processIds();
  const posting = times(2, () => begin("POST", "/posts", new Agent()));
  for (const { call } of posting) {
    call.setHeader("expect", "100-continue").flushHeaders();
    await once(call, "continue");
  }
  const ended = once(site.process, "exit");
  site.process.kill("SIGTERM");
  await expect.poll(isListening).toBe(false);

  for (const { call } of posting) call.end(JSON.stringify({ body: "Just in time" }));
  expect(await Promise.all(posting.map(({ answer }) => answer))).toMatchObject([
    { status: 201 },
    { status: 201 },
  ]);
  expect(await ended).toEqual([0, null]);
  for (const id of ids) expect(() => process.kill(id, 0)).toThrow("ESRCH");
});
