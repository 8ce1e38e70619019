import { expect, test } from "vitest";
import { activityOf, dayAt, positionAt, yearStartsOf } from "./calendar";
import { endOf, parseDestination, parsePeriod } from "./destination";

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

test("a part of a list that took four times as long has half the bar", () => {
  const uneven = [
    { day: "2024-01-01", count: 5 },
    { day: "2024-01-05", count: 5 },
  ];
  expect(activityOf({ days: uneven, isAscending: true }, 2)).toEqual([1, 0.5]);
  expect(activityOf({ days: [], isAscending: true }, 2)).toEqual([]);
});

const threeYears = ["2022-12-31", "2024-02-01", "2024-06-01", "2025-01-01"].map((day) => {
  return { day, count: 10 };
});
const calendar = { days: threeYears, isAscending: true };
const [UNREADABLE, PAST_THE_END] = [{ problem: "unreadable" }, { problem: "pastTheEnd" }];

test("a year leads to its first item in reading order", () => {
  expect(positionAt(calendar, "2024")).toBe(11);
  expect(positionAt({ ...calendar, isAscending: false }, "2022")).toBe(31);
});

test("a year is marked where it starts, unless that is too close to the last mark", () => {
  expect(yearStartsOf(calendar, 20)).toEqual([
    { year: "2024", position: 11 },
    { year: "2025", position: 31 },
  ]);
  expect(yearStartsOf(calendar, 21)).toHaveLength(1);
});

test("a feed jumps to the last moment of a year, a month or a day", () => {
  expect(["2024", "2024年2月", "2024/2/3"].map((text) => endOf(parsePeriod(text)))).toEqual([
    new Date("2024-12-31T23:59:59.999"),
    new Date("2024-02-29T23:59:59.999"),
    new Date("2024-02-03T23:59:59.999"),
  ]);
});

test.for([
  ["#2,515", { position: 2515 }],
  ["＃ 12", { position: 12 }],
  ["12楼", { position: 12 }],
  ["#2516", { problem: "pastTheLastItem" }],
  ["#0", UNREADABLE],
  ["126", { page: 126 }],
  ["１２", { page: 12 }],
  ["第 12 页", { page: 12 }],
  ["127", PAST_THE_END],
  ["2024", { period: "2024" }],
  ["　２０２４ ", { period: "2024" }],
  ["2023", { period: "2023" }],
  ["2021", PAST_THE_END],
  ["2026", PAST_THE_END],
  ["2,024", PAST_THE_END],
  ["20240", PAST_THE_END],
  ["2024/5", { period: "2024-05" }],
  ["２０２４／５", { period: "2024-05" }],
  ["2024。5", { period: "2024-05" }],
  ["2024年5月", { period: "2024-05" }],
  ["2024 年 5 月 1 号", { period: "2024-05-01" }],
  [" 2024/5/1 ", { period: "2024-05-01" }],
  ["2024-02-30", UNREADABLE],
  ["2024-13", UNREADABLE],
  ["3/4/2024", UNREADABLE],
  ["20  24", UNREADABLE],
  ["0", UNREADABLE],
  ["", UNREADABLE],
])("in 126 pages from 2022 to 2025, %j is read as %j", ([text, destination]) => {
  expect(parseDestination(text, { pages: 126, total: 2515, calendar })).toEqual(destination);
});

test.for([
  ["2024", { page: 2024 }],
  ["1,000", { page: 1000 }],
  ["2024-", { period: "2024" }],
  ["2024年", { period: "2024" }],
])("in 50,000 pages, %j is read as %j", ([text, destination]) => {
  expect(parseDestination(text, { pages: 50_000, calendar })).toEqual(destination);
});

test("in a list without dates, a number is never a year", () => {
  expect(parseDestination("2024", { pages: 126, calendar: undefined })).toEqual(PAST_THE_END);
});
