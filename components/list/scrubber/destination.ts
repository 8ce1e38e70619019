// Reads what a reader types into the scrubber's box. It is fetched when they first do.
import type { useTranslations } from "next-intl";
import { positionAt, type Calendar } from "./calendar";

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
function yearsOf(calendar: Calendar | undefined): [from: string, to: string] | undefined {
  const [first, last] = [calendar?.days[0], calendar?.days.at(-1)];
  return first && last && [first.day.slice(0, 4), last.day.slice(0, 4)];
}

function spansYear(calendar: Calendar | undefined, text: string): boolean {
  const years = yearsOf(calendar);
  return years !== undefined && /^\d{4}$/.test(text) && years[0] <= text && text <= years[1];
}

/** The position that a text leads to, or a sentence that says why it leads nowhere. */
export function locate(
  text: string,
  list: Extent & { limit: number; hasDates: boolean },
  t: ReturnType<typeof useTranslations<"scrubber">>,
): number | string {
  const { pages, total, calendar } = list;
  const to = parseDestination(text, list);
  if ("position" in to) return to.position;
  if ("page" in to) return (to.page - 1) * list.limit + 1;
  const problem = "problem" in to ? to.problem : undefined;
  if (problem === "pastTheLastItem") return t("lastItem", { total });
  if (!list.hasDates) return problem === "pastTheEnd" ? t("lastPage", { pages }) : t("pageHint");
  if ("period" in to) return calendar ? positionAt(calendar, to.period) : t("noDatesYet");
  if (problem === "unreadable") return t("jumpHint");

  const [first, last] = yearsOf(calendar) ?? [];
  if (!first || !last) return `${t("lastPage", { pages })} ${t("noDatesYet")}`;
  return t("lastPageAndYears", { pages, years: first === last ? first : `${first}–${last}` });
}
