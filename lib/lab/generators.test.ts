import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { times } from "@/test/content";
import { hasRedis } from "@/test/programs";
import { setUpSite } from "@/test/site";
import { compareGenerators } from "./compare-generators";
import { START_NODE } from "./generators";
import { GENERATORS } from "./names";

setUpSite();

const available = GENERATORS.filter((name) => hasRedis || name !== "incrby");
const CALLERS = 20;

test.each(available)(
  "%s gives a million ids to concurrent callers without a repeat",
  async (name) => {
    const space = randomUUID();
    const nodes = [START_NODE[name](0, space), START_NODE[name](1, space)];
    const ids = new Set();

    async function call(caller) {
      // In runs of uneven length, so that they straddle segments and milliseconds.
      for (let left = 1_000_000 / CALLERS, turn = caller; left > 0; turn++) {
        const count = Math.min(left, turn % 3 === 0 ? 1 : 1 + ((turn * 379) % 1700));
        for (const id of await nodes[caller % 2].take(count)) ids.add(id);
        left -= count;
      }
    }
    await Promise.all(times(CALLERS, call));
    expect(ids.size).toBe(1_000_000);
  },
);

test("only one shared counter is strictly ordered, and only Redis repeats after a restart", async () => {
  const { generators } = await compareGenerators();
  const found = generators.map(({ generator, backward, restart }) => {
    return [generator, backward === 0 ? "strict" : "rough", restart.repeated];
  });
  expect(found).toEqual([
    ...(hasRedis ? [["incrby", "strict", 3]] : []),
    ["sequence", "strict", 0],
    ["stepped", "rough", 0],
    ["segments", "rough", 0],
    ["snowflake", "rough", 0],
  ]);
});
