import { useTranslations } from "next-intl";
import {
  memo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from "react";
import { dateText, grouped } from "../../platform/ui/formats";
import { Mark } from "../../platform/ui/icon";
import type { Noun } from "../item-kind";
import { activityOf, dayAt, yearStartsOf, type Calendar } from "./calendar";
import { dragTo, type Drag } from "./drag";

const BARS = 60;
/** A press this close to the thumb's middle, in pixels, takes hold of it where it is. */
const THUMB_REACH = 24;
/** The thumb and its label hide a mark that is within this share of the list. */
const THUMB_SHARE = 0.06;
/** A track with more pages than this has too few pixels for them. */
const MANY_PAGES = 100;

interface TrackProps {
  noun: Noun;
  position: number;
  total: number;
  limit: number;
  calendar: Calendar | undefined;
  stopped: number | undefined;
  newStart: number | undefined;
  go(position: number): Promise<unknown>;
}

const clamp = (value: number, total: number): number =>
  Math.min(Math.max(Math.round(value), 1), total);
const shareOf = (position: number, total: number): string =>
  `${(((clamp(position, total) - 1) / (total - 1)) * 100).toFixed(2)}%`;

/** The whole list as a slider. The thumb marks the item being read, or follows the pointer while dragged. */
export const Track = memo(function Track(props: TrackProps): ReactNode {
  const { noun, total, limit, calendar, stopped, newStart, go } = props;
  const t = useTranslations();
  const words = useTranslations("time");
  const [held, setHeld] = useState<number>();
  const drag = useRef<Drag>(undefined);
  const position = held ?? props.position;

  /** Jumps to a position. The thumb stays where it was released until the list has loaded that position. */
  function release(wanted: number): void {
    const to = clamp(wanted, total);
    setHeld(to);
    const letGo = (): void => setHeld((now) => (now === to ? undefined : now));
    go(to).then(() => requestAnimationFrame(() => requestAnimationFrame(letGo)), letGo);
  }

  function hold(now: Drag | undefined): void {
    drag.current = now;
    setHeld(now && clamp(now.position, total));
  }

  function onPointerDown({
    currentTarget,
    pointerId,
    button,
    clientX: x,
    clientY: y,
  }: PointerEvent): void {
    if (button !== 0) return;
    currentTarget.setPointerCapture(pointerId);
    const { top, height } = currentTarget.getBoundingClientRect();
    const under = 1 + ((y - top) / height) * (total - 1);
    const isOnThumb = (Math.abs(under - position) / (total - 1)) * height < THUMB_REACH;
    hold({ x, y, position: isOnThumb ? position : under });
  }

  function onPointerMove({ currentTarget, clientX, clientY }: PointerEvent): void {
    const { height } = currentTarget.getBoundingClientRect();
    if (drag.current) hold(dragTo(drag.current, clientX, clientY, { total, limit, height }));
  }

  function onPointerUp(): void {
    if (drag.current) release(drag.current.position);
    drag.current = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      ArrowRight: 1,
      ArrowLeft: -1,
      PageDown: limit,
      PageUp: -limit,
      End: total,
      Home: -total,
    };
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    release(position + step * (event.shiftKey ? 10 : 1));
  }

  const dateAt = (at: number, form: "date" | "month"): string | undefined => {
    const day = calendar && dayAt(calendar, at);
    return day && dateText(new Date(day), form, words);
  };
  const page = t("list.page", { page: String(Math.ceil(position / limit)) });
  const date = dateAt(position, "date");
  const figures = { position: grouped(position), total: grouped(total) };
  const number = t("list.number", figures);
  const isClear = (mark: number): boolean => Math.abs(mark - position) / total > THUMB_SHARE;
  return (
    <div data-track className="track">
      <p className="h-5">{dateAt(1, "month")}</p>
      <div className="relative grow">
        <div
          role="slider"
          tabIndex={0}
          aria-label={t("scrubber.position")}
          aria-orientation="vertical"
          aria-valuemin={1}
          aria-valuemax={total}
          aria-valuenow={position}
          aria-valuetext={[page, t(`kinds.${noun}.position`, figures), date]
            .filter(Boolean)
            .join(", ")}
          {...{ onKeyDown, onPointerDown, onPointerMove, onPointerUp }}
          onPointerCancel={() => hold(undefined)}
          className="absolute inset-0 cursor-pointer touch-none outline-none"
        >
          <div className="absolute inset-y-0 left-11 w-0.5 bg-line" />
          {calendar && <Timeline calendar={calendar} total={total} />}
          {newStart && (
            <div
              data-mark="new"
              title={t("scrubber.newStart")}
              style={{ top: shareOf(newStart, total) }}
              className={`absolute h-0.5 bg-accent ${isClear(newStart) ? "left-9.5 w-3.5" : "left-10.5 w-1.5"}`}
            />
          )}
          <div
            style={{ translate: `0 ${shareOf(position, total)}` }}
            className="pointer-events-none absolute inset-0 z-10"
          >
            <div className="thumb">
              <div className="card">
                <p>{page}</p>
                <p>{date ? `${date} · ${number}` : number}</p>
                {held && total > MANY_PAGES * limit && (
                  <p className="whitespace-normal text-accent">{t("scrubber.finer")}</p>
                )}
              </div>
            </div>
          </div>
        </div>
        {stopped && (
          <button
            data-mark="stopped"
            style={{ top: shareOf(stopped, total) }}
            onClick={() => release(stopped)}
            className="stopped"
          >
            <Mark className={isClear(stopped) ? "size-4" : "size-4 opacity-0"} />
            <span
              className={
                isClear(stopped) ? "pointer-events-auto py-1.5 hover:underline" : "sr-only"
              }
            >
              {t("scrubber.stopped")}
            </span>
          </button>
        )}
      </div>
      <p className="h-5">{dateAt(total, "month")}</p>
    </div>
  );
});

/** The years, and a bar for how busy each part of the list was. */
const Timeline = memo(function Timeline(props: { calendar: Calendar; total: number }): ReactNode {
  const { calendar, total } = props;
  const activity = calendar.days.length > 1 && total >= BARS ? activityOf(calendar, BARS) : [];
  const bars = activity.map((share, at) => `M0 ${at + 0.5}h${(8 + share * 56).toFixed()}`);
  return (
    <>
      <svg
        viewBox={`0 0 64 ${BARS}`}
        preserveAspectRatio="none"
        className="absolute left-11 h-full w-16 stroke-line"
      >
        <path d={bars.join("")} strokeWidth={0.75} />
      </svg>
      {yearStartsOf(calendar, total / 25).map(({ year, position }) => (
        <span
          key={year}
          style={{ top: shareOf(position, total) }}
          className="absolute -translate-y-1/2 text-[0.6875rem]"
        >
          {year}
        </span>
      ))}
    </>
  );
});
