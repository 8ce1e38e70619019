// A column for each scheme and a band for each step, beside the list as it truly is.
import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SCHEMES, type SchemeName } from "@/lib/lab/names";
import type { Marked, TimelineView } from "@/lib/lab/view";
import { FaultCounts, MARK_STYLES, useSchemeName } from "./marks";
import { Scroller } from "./section";

const CHIP = "flex justify-between gap-1 rounded border px-1.5 text-xs leading-5 tabular-nums";

export function Board({
  timeline,
  isBusy,
}: {
  timeline: TimelineView;
  isBusy: boolean;
}): ReactNode {
  const t = useTranslations("lab");
  const { steps } = timeline;
  return (
    <Scroller label={t("board")}>
      <div className="flex min-w-240 gap-4">
        <TrueList timeline={timeline} />
        <div className="grid grow grid-cols-[3.5rem_repeat(6,minmax(0,1fr))] content-start gap-x-2">
          {steps.map(({ action, posts }, index) =>
            action === "turn" ? (
              <p
                key={index}
                style={{ gridRow: index + 2 }}
                className="col-1 pt-2.5 text-xs text-muted"
              >
                {t("page", { page: steps.slice(0, index + 1).filter(isTurn).length })}
              </p>
            ) : (
              <p
                key={index}
                style={{ gridRow: index + 2 }}
                className="col-span-full my-1 rounded-lg bg-highlight px-3 py-1.5 text-sm"
              >
                <b>{t(`troubles.${action}.name`)}</b> · {t(`troubles.${action}.done`)}{" "}
                <span className="text-muted">{posts.map((id) => `#${id}`).join(" ")}</span>
              </p>
            ),
          )}
          {SCHEMES.map((scheme) => (
            <SchemeColumn key={scheme} {...{ scheme, timeline, isBusy }} />
          ))}
        </div>
      </div>
    </Scroller>
  );
}

const isTurn = ({ action }: TimelineView["steps"][number]): boolean => action === "turn";

/** It is as tall as the bands, and scrolls within that, so that the controls stay beside them. */
function TrueList({ timeline: { posts, steps } }: { timeline: TimelineView }): ReactNode {
  const t = useTranslations("lab");
  const touched = new Set(steps.findLast((step) => !isTurn(step))?.posts);
  return (
    <section className="flex w-28 shrink-0 flex-col pb-2">
      <h2 className="h-20 pt-1 text-sm font-semibold">{t("truth")}</h2>
      <ol
        tabIndex={0}
        aria-label={t("truth")}
        className="min-h-44 grow basis-0 space-y-0.5 overflow-y-auto pt-2 [overflow-anchor:none]"
      >
        {posts.map(({ id, time, isLive }) => (
          <li
            key={id}
            data-id={isLive ? id : undefined}
            className={clsx(
              CHIP,
              touched.has(id) ? "border-accent bg-highlight" : "border-transparent bg-wash",
              !isLive && "line-through",
            )}
          >
            #{id} <span className="text-muted">{clockOf(time)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

interface ColumnProps {
  scheme: SchemeName;
  timeline: TimelineView;
  isBusy: boolean;
}

function SchemeColumn({ scheme, timeline, isBusy }: ColumnProps): ReactNode {
  const t = useTranslations("lab");
  const name = useSchemeName()(scheme);
  const { turns, faults } = timeline.schemes[scheme];
  const rows = timeline.steps.flatMap((step, index) => (isTurn(step) ? index + 1 : []));
  const given = turns.flatMap(({ page }) => page).filter(({ mark }) => mark !== "lost");
  const gridColumn = SCHEMES.indexOf(scheme) + 2;

  return (
    <>
      <div
        style={{ gridColumn }}
        className="row-1 min-h-20 space-y-1 border-b border-line bg-paper py-1 lg:sticky lg:top-bar lg:z-10"
      >
        <h2 className="text-sm leading-tight font-semibold">
          <a href={`#${scheme}`} className="hover:underline">
            {name}
          </a>
        </h2>
        <FaultCounts faults={faults} />
      </div>
      <div
        role="feed"
        aria-label={name}
        aria-busy={isBusy}
        style={{ gridColumn, gridRow: `2 / span ${timeline.steps.length}` }}
        className="pointer-events-none grid grid-rows-subgrid"
      >
        {turns.map(({ page, arrived }, turn) => (
          <div key={turn} style={{ gridRow: rows[turn] }} className="space-y-0.5 py-2">
            {page.map((post, at) => (
              <Chip key={at} {...{ post, timeline }} position={given.indexOf(post) + 1} />
            ))}
            {page.length === 0 && <p className="text-xs text-muted">{t("end")}</p>}
            {arrived.length > 0 && (
              <p className="pt-1 text-xs text-muted">
                {t(scheme === "pinned" ? "offered" : "onTop")}
              </p>
            )}
            {arrived.map((post, at) => (
              <Chip key={at} {...{ post, timeline }} position={0} />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}

/** Only a post that a page gave has a position, and is an article of the feed. */
function Chip(props: { post: Marked; timeline: TimelineView; position: number }): ReactNode {
  const t = useTranslations("lab.marks");
  const { id, mark } = props.post;
  const time = props.timeline.posts.find((post) => post.id === id)?.time ?? "";
  const className = clsx(CHIP, MARK_STYLES[mark]);
  const content = (
    <>
      #{id}{" "}
      {mark === "right" ? <span className="text-muted">{clockOf(time)}</span> : <b>{t(mark)}</b>}
    </>
  );
  if (props.position === 0) return <p className={className}>{content}</p>;
  return (
    <article data-id={id} aria-posinset={props.position} aria-setsize={-1} className={className}>
      {content}
    </article>
  );
}

/** The timeline has a clock of its own, which is in no zone. */
const clockOf = (time: string): string => time.slice(11, 16);
