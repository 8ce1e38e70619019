import { expect, test } from "vitest";
import { seededRandom } from "../random";
import { deckOf } from "./deck";

test("a deck deals every item, and none again until two thirds of them have been dealt", () => {
  const deal = deckOf([...Array(30).keys()], seededRandom(1));
  const dealt = Array.from({ length: 300 }, deal);
  expect(new Set(dealt).size).toBe(30);
  expect(dealt.filter((item, at) => dealt.slice(at + 1, at + 21).includes(item))).toEqual([]);
});
