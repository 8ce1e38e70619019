import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { setUpSite } from "@/test/site";
import { batched } from "./batched";
import { transaction } from "./database";

setUpSite({ redis: false });

function doubling(name, before = () => undefined, options = {}) {
  const runs = [];
  const double = batched(
    name,
    async (numbers) => {
      runs.push(numbers);
      await before(numbers);
      return numbers.map((number) => 2 * number);
    },
    options,
  );
  return { runs, double };
}

test("calls at one moment share a run, and each gets its own output", async () => {
  const { runs, double } = doubling("shared");
  expect(await Promise.all([1, 2, 3].map(double))).toEqual([2, 4, 6]);
  expect(runs).toEqual([[1, 2, 3]]);
});

test("a call does not join a run that has begun, nor wait for one that is stuck", async () => {
  let release;
  const stuck = new Promise((resolve) => (release = resolve));
  const { runs, double } = doubling("stuck", ([first]) => first === 1 && stuck);
  const first = double(1);
  await expect.poll(() => runs).toEqual([[1]]);
  expect(await double(2)).toBe(4);
  release();
  expect(await first).toBe(2);
});

test("a caller who is alone never waits for the spacing", async () => {
  const { double } = doubling("alone", undefined, { spacingMs: 3_600_000 });
  expect([await double(1), await double(2)]).toEqual([2, 4]);
});

test("once calls have overlapped, those that follow within the spacing share a run", async () => {
  const { runs, double } = doubling("spaced", undefined, { spacingMs: 1500 });
  await Promise.all([1, 2].map(double));
  const third = double(3);
  await setImmediate().then(setImmediate);
  await Promise.all([third, double(4)]);
  expect(runs).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

test("a run that fails, fails its own calls alone", async () => {
  const { double } = doubling(
    "failing",
    ([first]) => first === 0 && Promise.reject(new Error("0")),
  );
  const outcomes = await Promise.allSettled([0, 1].map(double));
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  expect(await double(3)).toBe(6);
});

test("a call in a transaction runs by itself", async () => {
  const { runs, double } = doubling("transaction");
  await transaction(() => Promise.all([1, 2].map(double)));
  expect(runs).toEqual([[1], [2]]);
});
