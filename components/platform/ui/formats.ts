// The formats that every row uses. They avoid `Intl`, whose first use in a page costs as much as 20 rows do.
import type { useTranslations } from "next-intl";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/platform/time";

export type TimeWords = ReturnType<typeof useTranslations<"time">>;

/** By locale. Making a formatter is slow too, so each is made once for all pages. */
const compactFormats: Record<string, Intl.NumberFormat> = {};

/** As in 19,981. Both languages group digits in this way. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** As in 14 or 1.2K. */
export function shortCount(count: number, locale: string): string {
  if (count < 1000) return String(count);
  return (compactFormats[locale] ??= new Intl.NumberFormat(locale, { notation: "compact" })).format(
    count,
  );
}

/** Writes the date that `date` has in UTC. */
export function dateText(date: Date, form: "date" | "dayOfYear" | "month", t: TimeWords): string {
  const month = t("months").split(" ")[date.getUTCMonth()] ?? "";
  return t(form, { year: String(date.getUTCFullYear()), month, day: String(date.getUTCDate()) });
}

/** As in "2h ago" for a time in the last week, and otherwise its date, in the reader's time zone or in UTC. */
export function agoOf(time: number, now: number, t: TimeWords, isLocal: boolean): string {
  const age = now - time;
  // A clock that is a little slow must not date a new post in the future.
  if (age >= 7 * DAY_MS || age < -5 * MINUTE_MS) {
    const offset = isLocal ? new Date(time).getTimezoneOffset() * MINUTE_MS : 0;
    const date = new Date(time - offset);
    const isThisYear = date.getUTCFullYear() === new Date(now - offset).getUTCFullYear();
    return dateText(date, isThisYear ? "dayOfYear" : "date", t);
  }
  if (age < MINUTE_MS) return t("now");
  const ago = (length: number, unit: "minutes" | "hours" | "days"): string =>
    t(unit, { count: String(Math.floor(age / length)) });
  if (age < HOUR_MS) return ago(MINUTE_MS, "minutes");
  return age < DAY_MS ? ago(HOUR_MS, "hours") : ago(DAY_MS, "days");
}
