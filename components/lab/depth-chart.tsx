import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Depth } from "@/lib/lab/depth";
import { JUMPS, type JumpName } from "@/lib/lab/names";
import { Measurement, Table } from "./section";

const PLOT = { left: 44, right: 540, top: 24, bottom: 230 };
const TICKS = 4;

/** Each line has its own dash pattern, so that colour is not all that tells the lines apart. */
const LINES: Record<JumpName, { className: string; strokeDasharray?: string }> = {
  offset: { className: "stroke-lost", strokeDasharray: "8 4" },
  relative: { className: "stroke-misplaced", strokeDasharray: "2 4" },
  coldSlices: { className: "stroke-repeated", strokeDasharray: "12 3 2 3" },
  slices: { className: "stroke-sound" },
};

export function DepthChart(): ReactNode {
  const t = useTranslations("lab.depth");
  const locale = useLocale();
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return (
    <Measurement<Depth> title={t("title")} text={t("text")} verb={t("verb")} path="/lab/depth">
      {({ points, warmSource }) => (
        <>
          <Plot points={points} />
          <Table
            label={t("title")}
            rows={[
              [t("milliseconds"), ...points.map(({ page }) => t("page", { page }))],
              ...JUMPS.map((jump) => [
                <Legend key={jump} jump={jump} />,
                ...points.map(({ milliseconds }) =>
                  milliseconds[jump].toLocaleString(locale, digits),
                ),
              ]),
            ]}
          />
          {warmSource === "postgres" && <p className="text-sm text-muted">{t("notInRedis")}</p>}
        </>
      )}
    </Measurement>
  );
}

function Plot({ points }: Pick<Depth, "points">): ReactNode {
  const t = useTranslations("lab.depth");
  const locale = useLocale();
  const slowest = Math.max(...points.flatMap(({ milliseconds }) => Object.values(milliseconds)));
  const step = Math.ceil(slowest / TICKS);
  const x = (page: number): number =>
    PLOT.left + ((PLOT.right - PLOT.left) * page) / (points.at(-1)?.page ?? 1);
  const y = (ms: number): number => PLOT.bottom - ((PLOT.bottom - PLOT.top) * ms) / (step * TICKS);
  const ticks = Array.from({ length: TICKS + 1 }, (_, at) => at * step);

  return (
    <svg
      role="img"
      aria-label={t("chart")}
      viewBox="0 0 570 275"
      className="max-w-column fill-muted text-xs"
    >
      <text y={12}>{t("milliseconds")}</text>
      {ticks.map((ms) => (
        <g key={ms}>
          <path d={`M${PLOT.left} ${y(ms)}H${PLOT.right}`} className="stroke-line" />
          <text x={PLOT.left - 8} y={y(ms) + 4} textAnchor="end">
            {ms}
          </text>
        </g>
      ))}
      {points.map(({ page }) => (
        <text key={page} x={x(page)} y={PLOT.bottom + 18} textAnchor="middle">
          {page.toLocaleString(locale)}
        </text>
      ))}
      <text x={PLOT.right} y={PLOT.bottom + 38} textAnchor="end">
        {t("pages")}
      </text>
      {JUMPS.map((jump) => (
        <polyline
          key={jump}
          points={points
            .map(({ page, milliseconds }) => `${x(page)},${y(milliseconds[jump])}`)
            .join(" ")}
          fill="none"
          strokeWidth={2}
          {...LINES[jump]}
        />
      ))}
    </svg>
  );
}

function Legend({ jump }: { jump: JumpName }): ReactNode {
  const t = useTranslations("lab.depth");
  return (
    <span className="flex items-center gap-2">
      <svg aria-hidden viewBox="0 0 24 4" className="w-6 shrink-0">
        <path d="M0 2h24" strokeWidth={2} {...LINES[jump]} />
      </svg>
      {t(jump)}
    </span>
  );
}
