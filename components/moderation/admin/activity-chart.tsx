import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ActivityDay } from "@/lib/discovery/figures/activity";

const SERIES = ["posts", "signUps", "activeMembers"] as const;
type Series = (typeof SERIES)[number];

/** One chart for each series, because their sizes differ too much to share a scale. A table has the same figures. */
export function ActivityChart({ days }: { days: ActivityDay[] }): ReactNode {
  const t = useTranslations("admin.activity");
  const { dateOf, countOf } = useDayWords();
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-3">
        {SERIES.map((series) => (
          <Bars key={series} {...{ series, days }} />
        ))}
      </div>
      <details className="text-sm">
        <summary className="w-fit cursor-pointer py-1 text-muted">{t("asTable")}</summary>
        <table className="mt-2 w-full text-right tabular-nums">
          <thead>
            <tr className="text-muted *:py-1.5 *:font-medium">
              <th scope="col" className="text-left">
                {t("day")}
              </th>
              {SERIES.map((series) => (
                <th key={series} scope="col">
                  {t(series)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {days.toReversed().map((day) => (
              <tr key={day.day} className="border-t border-line *:py-1.5">
                <th scope="row" className="text-left font-normal">
                  {dateOf(day)}
                </th>
                {SERIES.map((series) => (
                  <td key={series}>{countOf(day[series], [day])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}

function Bars({ series, days }: { series: Series; days: ActivityDay[] }): ReactNode {
  const t = useTranslations("admin.activity");
  const { dateOf, countOf } = useDayWords();
  const counts = days.map((day) => day[series]);
  const most = Math.max(...counts);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const range = [...days.slice(0, 1), ...days.slice(-1)];
  // The same member is active on many days, so a total would mean nothing.
  const isSummed = series !== "activeMembers";
  return (
    <figure className="card space-y-2 p-3">
      <figcaption>
        <span className="block text-sm font-medium">{t(series)}</span>
        <b className="text-2xl font-semibold tabular-nums">
          {countOf(isSummed ? total : most, days)}
        </b>{" "}
        <span className="text-detail text-muted">{t(isSummed ? "inAll" : "atMost")}</span>
      </figcaption>
      <div
        role="img"
        aria-label={t("summary", { most, today: counts.at(-1) ?? 0 })}
        className="flex h-20 gap-px border-b border-line"
      >
        {days.map((day) => (
          <div
            key={day.day}
            title={`${dateOf(day)}: ${countOf(day[series], [day])}`}
            className="flex flex-1 items-end hover:bg-wash"
          >
            {day[series] > 0 && (
              <div
                className="min-h-0.5 grow rounded-t-xs bg-accent forced-color-adjust-none"
                style={{ height: `${(100 * day[series]) / most}%` }}
              />
            )}
          </div>
        ))}
      </div>
      <p className="flex justify-between text-xs text-muted">
        {range.map((day) => (
          <span key={day.day}>{dateOf(day)}</span>
        ))}
      </p>
    </figure>
  );
}

function useDayWords(): {
  dateOf(day: ActivityDay): string;
  /** A count that comes from a day that was not counted to its end gets a plus sign. */
  countOf(count: number, from: ActivityDay[]): string;
} {
  const locale = useLocale();
  return {
    dateOf: ({ day }) =>
      new Date(day).toLocaleString(locale, { month: "short", day: "numeric", timeZone: "UTC" }),
    countOf: (count, from) =>
      count.toLocaleString(locale) + (from.some((day) => day.isCapped) ? "+" : ""),
  };
}
