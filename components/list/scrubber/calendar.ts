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

/** What can be reached in a list. `calendar` is missing if the list has no dates, or while they load. */
export interface Extent {
  pages: number;
  total: number;
  calendar: Calendar | undefined;
}

export type Destination =
  | { page: number }
  | { position: number }
  /** A year, a month or a day, as in `2024`, `2024-05` or `2024-05-01`. */
  | { period: string }
  | { problem: "unreadable" | "pastTheEnd" | "pastTheLastItem" };

const PAGE = /^第?(\d[\d,]*)页?$/;
const POSITION = /^(?:#(\d[\d,]*)|第?(\d[\d,]*)[楼条])$/;
const PERIOD = /^(\d{4})[-/.。年](?:(\d\d?)(?:[-/.。月](?:(\d\d?)[日号]?)?)?)?$/;

/**
 * Reads a page number, a position such as `#20`, or a date written year first. A number is a page if the list has that page, and otherwise
 * a year if the list's dates reach it. `2024-` and `2024年` are always the year.
 */
export function parseDestination(text: string, { pages, total, calendar }: Extent): Destination {
  const typed = tidy(text);
  const position = Number(POSITION.exec(typed)?.slice(1).join("").replaceAll(",", ""));
  if (position >= 1) return position <= total ? { position } : { problem: "pastTheLastItem" };

  const page = Number(PAGE.exec(typed)?.[1]?.replaceAll(",", ""));
  if (page >= 1 && page <= pages) return { page };
  if (page > pages)
    return spansYear(calendar, typed) ? { period: typed } : { problem: "pastTheEnd" };

  const period = parsePeriod(typed);
  return period ? { period } : { problem: "unreadable" };
}

/** Spaces between digits stay, so that `20 24` is not taken for 2024. */
function tidy(text: string): string {
  return text.normalize("NFKC").replace(/(?<!\d)\s+|\s+(?![\s\d])/g, "");
}

/** Reads a year, a month or a day, written year first. */
export function parsePeriod(text: string): string | undefined {
  const [, ...parts] = PERIOD.exec(tidy(text).replace(/^\d{4}$/, "$&-")) ?? [];
  const period = parts
    .filter(Boolean)
    .map((part) => part.padStart(2, "0"))
    .join("-");
  return period && new Date(period).toJSON()?.startsWith(period) ? period : undefined;
}

/** The last moment of a period, in the reader's time zone. */
export function endOf(period: string): Date {
  const [year = 0, month = 12, day] = period.split("-").map(Number);
  const next = day ? new Date(year, month - 1, day + 1) : new Date(year, month);
  return new Date(next.getTime() - 1);
}

/** The years of a list's first and last days. */
export function yearsOf(calendar: Calendar | undefined): [from: string, to: string] | undefined {
  const [first, last] = [calendar?.days[0], calendar?.days.at(-1)];
  return first && last && [first.day.slice(0, 4), last.day.slice(0, 4)];
}

function spansYear(calendar: Calendar | undefined, text: string): boolean {
  const years = yearsOf(calendar);
  return years !== undefined && /^\d{4}$/.test(text) && years[0] <= text && text <= years[1];
}
