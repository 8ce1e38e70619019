import { createTranslator } from "next-intl";
import { expect, test, vi } from "vitest";
import { MESSAGES } from "@/locales/messages";
import { agoOf, dateText, shortCount } from "./formats";

const NOW = Date.parse("2026-03-10T12:00:00Z");
const WORDS = Object.entries(MESSAGES).map(([locale, messages]) => ({
  locale,
  t: createTranslator({ locale, messages, namespace: "time" }),
}));

test.for([
  ["2026-03-10T12:01:00Z", "now", "刚刚"],
  ["2026-03-10T11:00:01Z", "59m ago", "59 分钟前"],
  ["2026-03-09T12:00:01Z", "23h ago", "23 小时前"],
  ["2026-03-04T12:00:00Z", "6d ago", "6 天前"],
  ["2025-12-31T20:00:00Z", "Jan 1", "1月1日"],
  ["2025-12-31T15:00:00Z", "Dec 31, 2025", "2025年12月31日"],
  ["2026-03-11T12:00:00Z", "Mar 11", "3月11日"],
])("in Shanghai, %s reads as %s", ([time, ...texts], { onTestFinished }) => {
  const offset = vi.spyOn(Date.prototype, "getTimezoneOffset").mockReturnValue(-480);
  onTestFinished(() => offset.mockRestore());
  expect(WORDS.map(({ t }) => agoOf(Date.parse(time), NOW, t, true))).toEqual(texts);
});

test.for(WORDS)("in $locale, every month's dates read as Intl writes them", ({ locale, t }) => {
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeZone: "UTC" });
  for (let month = 0; month < 12; month++) {
    const date = new Date(Date.UTC(2024, month, 2 * month + 1));
    expect(dateText(date, "date", t)).toBe(format.format(date));
  }
});

test("a large count is shortened as its language does it", () => {
  expect([shortCount(999, "en"), shortCount(50_001, "en"), shortCount(50_001, "zh-CN")]).toEqual([
    "999",
    "50K",
    "5万",
  ]);
});
