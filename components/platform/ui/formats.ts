// The formats that every row uses. Making an `Intl` formatter is slow, so each is made once for all pages.
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/platform/time";

function once<Made>(make: (locale: string, timeZone?: string) => Made): typeof make {
  const made: Record<string, Made> = {};
  return (locale, timeZone) => (made[`${locale} ${timeZone}`] ??= make(locale, timeZone));
}

const dates = (options: Intl.DateTimeFormatOptions): ReturnType<typeof once<Intl.DateTimeFormat>> =>
  once((locale, timeZone) => new Intl.DateTimeFormat(locale, { ...options, timeZone }));

// With no time zone, these use the reader's.
export const dayFormat = dates({ dateStyle: "medium" });
export const monthFormat = dates({ year: "numeric", month: "short" });
export const timeFormat = dates({ dateStyle: "medium", timeStyle: "short" });

export const numberFormat = once((locale) => new Intl.NumberFormat(locale));
const compactFormat = once((locale) => new Intl.NumberFormat(locale, { notation: "compact" }));
const relativeFormat = once(
  (locale) => new Intl.RelativeTimeFormat(locale, { style: "narrow", numeric: "always" }),
);
const nowFormat = once((locale) => new Intl.RelativeTimeFormat(locale, { numeric: "auto" }));

/** As in 14 or 1.2K. */
export function shortCount(count: number, locale: string): string {
  return count < 1000 ? String(count) : compactFormat(locale).format(count);
}

/** As in "2h ago" for a time in the last week, and otherwise its date. */
export function agoOf(time: number, now: number, locale: string, timeZone?: string): string {
  const age = now - time;
  // A clock that is a little slow must not date a new post in the future.
  if (age >= 7 * DAY_MS || age < -5 * MINUTE_MS) return dayFormat(locale, timeZone).format(time);
  if (age < MINUTE_MS) return nowFormat(locale).format(0, "second");
  const ago = (length: number, unit: Intl.RelativeTimeFormatUnit): string =>
    relativeFormat(locale).format(-Math.floor(age / length), unit);
  if (age < HOUR_MS) return ago(MINUTE_MS, "minute");
  return age < DAY_MS ? ago(HOUR_MS, "hour") : ago(DAY_MS, "day");
}
