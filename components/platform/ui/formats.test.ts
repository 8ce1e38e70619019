import { expect, test } from "vitest";
import { agoOf, shortCount } from "./formats";

const NOW = Date.parse("2026-03-10T12:00:00Z");

test.for([
  ["2026-03-10T12:01:00Z", "now", "现在"],
  ["2026-03-10T11:00:01Z", "59m ago", "59分钟前"],
  ["2026-03-09T12:00:01Z", "23h ago", "23小时前"],
  ["2026-03-04T12:00:00Z", "6d ago", "6天前"],
  ["2026-03-02T20:00:00Z", "Mar 3, 2026", "2026年3月3日"],
  ["2026-03-11T12:00:00Z", "Mar 11, 2026", "2026年3月11日"],
])("in Shanghai, %s reads as %s", ([time, ...texts]) => {
  const textIn = (locale) => agoOf(Date.parse(time), NOW, locale, "Asia/Shanghai");
  expect(["en", "zh-CN"].map(textIn)).toEqual(texts);
});

test("a large count is shortened as its language does it", () => {
  expect([shortCount(999, "en"), shortCount(50_001, "en"), shortCount(50_001, "zh-CN")]).toEqual([
    "999",
    "50K",
    "5万",
  ]);
});
