import { afterEach, expect, test, vi } from "vitest";
import { times } from "@/test/content";
import { setUpSite } from "@/test/site";
import { inLane } from "./lanes";

setUpSite({ redis: false });
afterEach(() => vi.useRealTimers());

function flood(count) {
  const [started, refused, finishes] = [[], [], []];
  const all = times(count, (at) =>
    inLane("pages", () => new Promise((finish) => (started.push(at), finishes.push(finish)))).catch(
      ({ code }) => refused.push([at, code]),
    ),
  );
  return { started, refused, finishes, all };
}

test("a full lane refuses at once, leaves the other lanes free, and serves in order", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const { started, refused, finishes, all } = flood(55);
  await all[54];
  expect([started, refused]).toEqual([[0, 1, 2, 3], [[54, "unavailable"]]]);
  expect(await inLane("reads", async () => "free")).toBe("free");

  for (const [at, request] of all.entries()) await (finishes[at]?.(), request);
  expect(started).toEqual(times(54, (at) => at));
});

test("requests that hang give up their places, and nobody waits for ever", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  const { started, refused } = flood(20);
  await vi.advanceTimersByTimeAsync(8000);
  expect([started.length, refused.length]).toEqual([12, 8]);
  expect(await inLane("pages", async () => "free")).toBe("free");
});
