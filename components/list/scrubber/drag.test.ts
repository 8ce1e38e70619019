import { expect, test } from "vitest";
import { dragTo } from "./drag";

const MILLION = { total: 1_000_001, limit: 20, height: 500 };
const pageOf = ({ position }) => Math.ceil(Math.round(position) / 20);

test("near the track, the thumb stays under the pointer, also after passing an end", () => {
  const start = { position: 1, x: 100, y: 0 };
  expect(dragTo(start, 130, 250, MILLION).position).toBe(500_001);
  expect(dragTo(dragTo(start, 100, -80, MILLION), 100, 250, MILLION).position).toBe(500_001);
});

test.each([-200, 200])("%i px to the side, a drag passes every page of a million posts", (side) => {
  let drag = { position: 500_001, x: 300, y: 0 };
  const pages = new Set();
  for (let y = 1; y < 100; y++) pages.add(pageOf((drag = dragTo(drag, 300 + side, y, MILLION))));
  expect([...pages]).toEqual(Array.from({ length: 10 }, (_, n) => 25_001 + n));
});

test("a short list is not slowed down", () => {
  const short = { total: 101, limit: 20, height: 500 };
  expect(dragTo({ position: 1, x: 0, y: 0 }, 300, 250, short).position).toBe(51);
});
