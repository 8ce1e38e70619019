import { expect, test } from "vitest";
import { barsOf, dayAt, monthsOf, parseDestination, positionAt } from "./calendar";

const days = [
  { day: "2024-01-30", count: 2 },
  { day: "2024-01-31", count: 1 },
  { day: "2024-03-01", count: 4 },
];
const [oldest, newest] = [true, false].map((isAscending) => ({ days, isAscending }));

test("a position has its day, from either end", () => {
  expect([1, 2, 3, 4, 7].map((at) => dayAt(oldest, at).slice(5))).toEqual([
    "01-30",
    "01-30",
    "01-31",
    "03-01",
    "03-01",
  ]);
  expect([4, 5, 6].map((at) => dayAt(newest, at).slice(5))).toEqual(["03-01", "01-31", "01-30"]);
});

test("a day or a month leads to the first item at or past it", () => {
  const periods = ["2023-12", "2024-01", "2024-01-31", "2024-02", "2024-03"];
  expect(periods.map((period) => positionAt(oldest, period))).toEqual([1, 1, 3, 4, 4]);
  expect(periods.map((period) => positionAt(newest, period))).toEqual([8, 5, 5, 5, 1]);
});

test("months and bars add up to the whole", () => {
  expect(monthsOf(newest)).toEqual([
    { month: "2024-03", count: 4 },
    { month: "2024-01", count: 3 },
  ]);
  expect(barsOf(oldest, 4)).toEqual([{ day: "2024-01-30", count: 3 }, {}, {}, days[2]]);
});

test.for([
  ["1,000", { page: 1000 }],
  ["１２", { page: 12 }],
  [" 2024/5/1 ", { period: "2024-05-01" }],
  ["2024年5月", { period: "2024-05" }],
  ["2024-02-30", undefined],
  ["3/4/2024", undefined],
  ["", undefined],
])("%j is read as %j", ([text, destination]) => {
  expect(parseDestination(text)).toEqual(destination);
});
