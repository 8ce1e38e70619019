// Seeded input, near to what each route's schema asks for and far from it. FUZZ_SEED and FUZZ_RUNS vary it.
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { SITE_DEFAULTS } from "@/lib/site/site";
import { actAs, anonymous } from "@/test/api";
import { toLines } from "@/test/client";
import { readEverything, writeEverything } from "@/test/everything";
import { awkwardText, damaged, FUZZING } from "@/test/fuzz";
import { findFaults, runJobs, setUpSite } from "@/test/site";

setUpSite();

/** These would end the accounts that do the fuzzing, or run for seconds by design. */
const SPARED = { "delete /me": { handle: "nobody" }, "post /lab/depth": { rows: -1 } };

/** A field by which to tell each kind of item. A path's `{id}` is of the kind of its first word. */
const MARKS = { threads: "lastPostAt", conversations: "members", reviews: "post", posts: "html" };

let api, known, clients;

beforeAll(async () => {
  await writeEverything();
  api = await anonymous.get("/openapi.json");
  const slug = ["general"];
  known = { handle: ["cy", "opener", "bo"], slug, forum: slug, tag: ["tag"], body: ["Words"] };
  JSON.stringify(await readEverything(), (_, value) => {
    const kind = Object.keys(MARKS).find((it) => value?.id && value[MARKS[it]]);
    if (kind) (known[kind] ??= []).push(value.id);
    return value;
  });
  const { pin, next } = await anonymous.get("/latest", { limit: 1 });
  Object.assign(known, { pin: [pin], since: [pin], cursor: [next], handles: known.handle });
  for (const name of ["ids", "around", "parentId", "quoteId"]) known[name] = known.posts;
  for (const name of ["thread", "threadId"]) known[name] = known.threads;
  clients = [await actAs("root", "admin"), await actAs("ada"), anonymous];
});

const realValues = (name) => known[name] && fc.constantFrom(...new Set(known[name]));

const often = (usual, rare) => fc.oneof({ weight: 7, arbitrary: usual }, rare);

function valuesOf(schema, name) {
  const {
    $ref,
    anyOf = schema.oneOf,
    type,
    properties,
    required = [],
    minimum = 0,
    maximum = 100,
  } = schema;
  if ($ref) return valuesOf(api.components.schemas[$ref.split("/").at(-1)], name);
  if (anyOf) return fc.oneof(...anyOf.map((choice) => valuesOf(choice, name)));
  if (properties) {
    const fields = Object.entries(properties).map(([key, it]) => [key, valuesOf(it, key)]);
    return fc.record(Object.fromEntries(fields), { requiredKeys: required });
  }
  const numbers = fc.oneof(
    fc.integer({
      min: Math.max(Math.ceil(minimum), -100),
      max: Math.min(Math.floor(maximum), 100),
    }),
    fc.constantFrom(minimum, maximum, 2 ** 31, 2 ** 53, -1, 0.5, 1e308),
  );
  const times = fc.date({ noInvalidDate: true }).map((it) => it.toISOString());
  const plain = {
    array: () => fc.array(valuesOf(schema.items ?? {}, name), { maxLength: 3 }),
    integer: () => numbers,
    number: () => numbers,
    boolean: fc.boolean,
  }[type];
  const text = /date|At$/.test(name)
    ? times
    : fc.oneof(fc.stringMatching(/^[a-z]{3,12}$/), numbers.map(String), awkwardText);
  const choices = schema.enum ?? (schema.const && [schema.const]);
  const usual = choices ? fc.constantFrom(...choices) : (plain?.() ?? realValues(name) ?? text);
  return often(usual, fc.oneof(awkwardText, fc.jsonValue({ maxDepth: 1 })));
}

function bodiesOf(content = {}) {
  const [[type, { schema }] = [undefined, {}]] = Object.entries(content);
  if (!type) return fc.constant(undefined);
  if (type === "application/json")
    return valuesOf(schema, "").map((value) => JSON.stringify(value));
  const record = {
    type: "post",
    author: "ada",
    body: "A",
    ref: "1",
    publishedAt: "2020-01-01T00:00:00Z",
  };
  return damaged(toLines([record]));
}

function callsOf(route, { parameters, requestBody }) {
  const within = (place) => {
    const own = parameters.filter((it) => it.in === place);
    const fields = own.map(({ name, schema, required }) => {
      const values = valuesOf(schema, name === "id" ? route.split("/")[1] : name).map((it) =>
        typeof it === "string" ? it : JSON.stringify(it),
      );
      return [
        name,
        required ? values : fc.oneof({ weight: 9, arbitrary: fc.constant(undefined) }, values),
      ];
    });
    return fc.record(Object.fromEntries(fields));
  };
  const fill = (values) =>
    route.replaceAll(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name].toWellFormed()));
  return fc.record({
    who: often(fc.nat(1), fc.constant(2)),
    path: within("path").map(fill),
    params: within("query"),
    body: bodiesOf(requestBody?.content),
  });
}

test("no route answers 500, whatever it is sent", async () => {
  const [failures, accepted] = [[], new Set()];
  const operations = Object.entries(api.paths).flatMap(([route, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ route, method, operation })),
  );
  for (const { route, method, operation } of operations) {
    const name = `${method} ${route}`;
    for (const { who, path, ...options } of fc.sample(callsOf(route, operation), FUZZING)) {
      const { status } = await clients[who].call(method.toUpperCase(), path, {
        ...options,
        body: SPARED[name] ?? options.body,
      });
      if (status >= 500) failures.push([method, path, options]);
      if (status < 400) accepted.add(name);
      // It may have revoked the tokens.
      if (status === 401 && who < 2)
        clients = [await actAs("root", "admin"), await actAs("ada"), anonymous];
    }
    // Or the routes that follow might all be switched off.
    if (name === "patch /site") await clients[0].send("PATCH", "/site", SITE_DEFAULTS);
  }
  expect(failures).toEqual([]);
  // So that it does not only test the schemas. The rest need a code, a password or a post in some state.
  expect(accepted.size / operations.length).toBeGreaterThan(0.5);
  await runJobs();
  await runJobs();
  expect(await findFaults()).toEqual([]);
});

test.for(["pin", "since", "cursor"])("a damaged %s is refused", async (name) => {
  const { pin, next } = await anonymous.get("/latest", { limit: 1 });
  const token = name === "cursor" ? next : pin;
  for (const bytes of fc.sample(damaged(token), { ...FUZZING, numRuns: 10 * FUZZING.numRuns })) {
    const { status } = await anonymous.call("GET", "/latest", {
      params: { [name]: bytes.toString() },
    });
    expect(status).toBe(bytes.toString() === token ? 200 : 400);
  }
});
