// Converts between positions and days, using a list's item count for each day. Days are `YYYY-MM-DD`, ascending.
import type { Day } from "@/lib/lists/page";
import { DAY_MS } from "@/lib/platform/time";

export interface Calendar {
  days: Day[];
  isAscending: boolean;
}

const inReadingOrder = ({ days, isAscending }: Calendar): Day[] =>
  isAscending ? days : days.toReversed();

export function dayAt(calendar: Calendar, position: number): string | undefined {
  let passed = 0;
  return inReadingOrder(calendar).find(({ count }) => (passed += count) >= position)?.day;
}

/** The first position, in reading order, at or past a day, a month (`YYYY-MM`) or a year. */
export function positionAt(calendar: Calendar, period: string): number {
  const isBefore = ({ day }: Day): boolean => {
    const cut = day.slice(0, period.length);
    return calendar.isAscending ? cut < period : cut > period;
  };
  return calendar.days.filter(isBefore).reduce((passed, { count }) => passed + count, 1);
}

/**
 * How busy the list was in each of `count` equal parts of its items, from 0 to 1. The scale is the square root of
 * the items a day, so that one busy day does not flatten the rest.
 */
export function activityOf(calendar: Calendar, count: number): number[] {
  const days = inReadingOrder(calendar);
  const total = days.reduce((sum, day) => sum + day.count, 0);
  const size = total / count;
  // The days that each part took. The quiet days before a day count as part of it.
  const spans = Array<number>(count).fill(0);
  let [passed, before] = [0, NaN];
  for (const day of days) {
    const time = Date.parse(day.day);
    const span = Math.abs(time - before) / DAY_MS || 1;
    const end = passed + day.count;
    for (let part = Math.floor(passed / size); part < count && part * size < end; part++) {
      const shared = Math.min(end, (part + 1) * size) - Math.max(passed, part * size);
      spans[part] = (spans[part] ?? 0) + (span * shared) / day.count;
    }
    [passed, before] = [end, time];
  }
  const shortest = Math.min(...spans);
  return total === 0 ? [] : spans.map((span) => Math.sqrt(shortest / span));
}

/** Where each year starts, in reading order. A year closer than `gap` items to the last one is left out. */
export function yearStartsOf(
  calendar: Calendar,
  gap: number,
): { year: string; position: number }[] {
  const starts = [];
  let [position, marked, previous] = [1, -Infinity, ""];
  for (const { day, count } of inReadingOrder(calendar)) {
    const year = day.slice(0, 4);
    if (previous && year !== previous && position - marked >= gap) {
      starts.push({ year, position });
      marked = position;
    }
    [position, previous] = [position + count, year];
  }
  return starts;
}
