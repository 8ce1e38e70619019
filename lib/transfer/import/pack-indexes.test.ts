import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { rows } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { actAs, anonymous } from "@/test/api";
import { makeThread } from "@/test/content";
import { holdOpen } from "@/test/interference";
import { hasPostgres } from "@/test/programs";
import { setUpSite } from "@/test/site";
import { isWorthPacking, packIndexes } from "./pack-indexes";

setUpSite({ redis: false });

const invalid = () => rows(sql`select from pg_index where not indisvalid`);
async function bytesOfIndexes() {
  const query = sql`select sum(pg_indexes_size(relid))::int as bytes from pg_partition_tree('entries')`;
  return (await rows(query))[0].bytes;
}

test("packing makes the indexes smaller, and changes no page", async () => {
  const thread = await makeThread(await actAs("ada", "admin"), 0);
  const ids = await thread.add(
    Array.from({ length: 900 }, (_, at) => new Date(1e12 - at * 1e3).toISOString()),
  );
  const before = await bytesOfIndexes();
  await packIndexes();
  expect(await bytesOfIndexes()).toBeLessThan(before);
  expect(await anonymous.walk(thread.path, { limit: 200 })).toEqual([thread.id, ...ids.reverse()]);
});

test.skipIf(!hasPostgres)("it drops the copies that an interrupted run has left", async () => {
  const commit = await holdOpen(() => rows(sql`lock table posts in row exclusive mode`));
  const client = await runtime().pool.connect();
  await client.query("set lock_timeout = 1");
  await expect(client.query("reindex index concurrently posts_pkey")).rejects.toThrow(
    "lock timeout",
  );
  client.release(true);
  await commit();
  expect(await invalid()).not.toEqual([]);

  await packIndexes();
  expect(await invalid()).toEqual([]);
});

test("it is worth it only for a large import that is a good part of the site", async () => {
  await rows(sql`update pg_class set reltuples = 100000 where oid = 'posts'::regclass`);
  expect(await Promise.all([9000, 20_000, 30_000].map(isWorthPacking))).toEqual([
    false,
    false,
    true,
  ]);
});
