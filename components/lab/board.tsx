// The lab's results: a column for each paging scheme and a band for each step, beside the true list.
import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FAULTS, SCHEMES, type SchemeName } from "@/lib/lab/names";
import type { Marked, TimelineView } from "@/lib/lab/view";
import { MARK_SIGNS, MARK_STYLES, useSchemeName, Verdict } from "./marks";

const CHIP =
  "flex justify-between rounded border px-0.5 text-xs leading-5 tabular-nums lg:gap-1 lg:px-1.5";

interface BoardProps {
  timeline: TimelineView;
  isBusy: boolean;
}

export function Board({ timeline, isBusy }: BoardProps): ReactNode {
  const t = useTranslations("lab");
  const { steps } = timeline;
  return (
    <section aria-label={t("board")}>
      <Legend />
      <div className="flex gap-1.5 lg:gap-4">
        <TrueList timeline={timeline} />
        <div className="grid grow grid-cols-[0_repeat(6,minmax(0,1fr))] content-start gap-x-0.5 lg:grid-cols-[3.5rem_repeat(6,minmax(0,1fr))] lg:gap-x-2">
          {steps.map((step, index) => (
            <div
              key={index}
              style={{ gridRow: index + 2 }}
              className={isTurn(step) ? "col-1" : "col-span-full"}
            >
              <Band step={step} page={steps.slice(0, index + 1).filter(isTurn).length} />
            </div>
          ))}
          {SCHEMES.map((scheme) => (
            <SchemeColumn key={scheme} {...{ scheme, timeline, isBusy }} />
          ))}
        </div>
      </div>
    </section>
  );
}

type Step = TimelineView["steps"][number];

const isTurn = ({ action }: Step): boolean => action === "turn";

/** The legend for narrow screens, where the columns are labelled by numbers and the faults by signs. */
function Legend(): ReactNode {
  const t = useTranslations("lab.marks");
  const nameOf = useSchemeName();
  return (
    <div aria-hidden className="space-y-2 pb-2 text-xs lg:hidden">
      <p className="grid grid-cols-2 gap-x-3">
        {SCHEMES.map((scheme) => (
          <span key={scheme}>{nameOf(scheme)}</span>
        ))}
      </p>
      <p className="flex gap-2">
        {FAULTS.map((fault) => (
          <span key={fault} className={clsx("rounded border px-1", MARK_STYLES[fault])}>
            {MARK_SIGNS[fault]} {t(fault)}
          </span>
        ))}
      </p>
    </div>
  );
}

function Band({ step: { action, posts }, page }: { step: Step; page: number }): ReactNode {
  const t = useTranslations("lab");
  if (action === "turn")
    return <p className="pt-2.5 text-xs text-muted max-lg:hidden">{t("page", { page })}</p>;
  return (
    <div className="my-1 rounded-lg bg-highlight px-3 py-1.5 text-sm">
      <p>
        <b>{t(`troubles.${action}.name`)}</b> ·{" "}
        {t(posts.length > 0 ? `troubles.${action}.done` : "tooLate")}{" "}
        <span className="text-muted">{posts.map((id) => `#${id}`).join(" ")}</span>
      </p>
      {posts.length > 0 && <p className="text-xs text-muted">{t(`troubles.${action}.why`)}</p>}
    </div>
  );
}

/** The true list is as tall as the bands and scrolls inside that height, so the controls stay near the bands. */
function TrueList({ timeline: { posts, steps } }: { timeline: TimelineView }): ReactNode {
  const t = useTranslations("lab");
  const touched = new Set(steps.findLast((step) => !isTurn(step))?.posts);
  return (
    <section className="flex w-11 shrink-0 flex-col pb-2 lg:w-28">
      <h2 className="h-14 pt-1 text-xs font-semibold lg:h-20 lg:text-sm">{t("truth")}</h2>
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
            #{id} <Clock time={time} />
          </li>
        ))}
      </ol>
    </section>
  );
}

function SchemeColumn({
  scheme,
  timeline,
  isBusy,
}: BoardProps & { scheme: SchemeName }): ReactNode {
  const t = useTranslations("lab");
  const name = useSchemeName()(scheme);
  const { steps } = timeline;
  const { turns, faults } = timeline.schemes[scheme];
  const rows = steps.flatMap((step, index) => (isTurn(step) ? index + 1 : []));
  const given = turns.flatMap(({ page }) => page).filter(({ mark }) => mark !== "lost");
  const number = SCHEMES.indexOf(scheme) + 1;

  return (
    <>
      <div
        style={{ gridColumn: number + 1 }}
        className="sticky top-bar z-10 row-1 min-h-14 space-y-1 border-b border-line bg-card py-1 lg:min-h-20"
      >
        <h2 className="text-sm leading-tight font-semibold">
          <a href={`#${scheme}`} aria-label={name} className="block hover:underline">
            <span className="max-lg:hidden">{name}</span>
            <span className="lg:hidden">{number}</span>
          </a>
        </h2>
        <Verdict {...{ scheme, faults }} troubles={steps.map(({ action }) => action)} isCramped />
      </div>
      <div
        role="feed"
        aria-label={name}
        aria-busy={isBusy}
        style={{ gridColumn: number + 1, gridRow: `2 / span ${steps.length}` }}
        className="pointer-events-none grid grid-rows-subgrid"
      >
        {turns.map(({ page, arrived }, turn) => (
          <div key={turn} style={{ gridRow: rows[turn] }} className="min-w-0 space-y-0.5 py-2">
            {page.map((post, at) => (
              <Chip key={at} {...{ post, timeline }} position={given.indexOf(post) + 1} />
            ))}
            {page.length === 0 && <p className="text-xs text-muted">{t("end")}</p>}
            {arrived.length > 0 && (
              <p className="pt-1 text-[0.625rem] text-muted lg:text-xs">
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

/** One post on the board. Only a post that a page returned has a position, and is an article of the feed. */
function Chip(props: { post: Marked; timeline: TimelineView; position: number }): ReactNode {
  const t = useTranslations("lab.marks");
  const { id, mark } = props.post;
  const time = props.timeline.posts.find((post) => post.id === id)?.time ?? "";
  const className = clsx(CHIP, "relative", MARK_STYLES[mark]);
  const content = (
    <>
      #{id} {mark === "right" ? <Clock time={time} /> : <b className="max-lg:sr-only">{t(mark)}</b>}
      <b aria-hidden className="lg:hidden">
        {MARK_SIGNS[mark]}
      </b>
    </>
  );
  if (props.position === 0) return <p className={className}>{content}</p>;
  return (
    <article data-id={id} aria-posinset={props.position} aria-setsize={-1} className={className}>
      {content}
    </article>
  );
}

/** Shows a time on the timeline's simulated clock, which has no time zone. */
function Clock({ time }: { time: string }): ReactNode {
  return <span className="text-muted max-lg:hidden">{time.slice(11, 16)}</span>;
}
