import { useTranslations } from "next-intl";
import { useEffect, useRef, type ReactNode } from "react";
import { TROUBLES } from "@/lib/lab/names";
import type { TimelineView } from "@/lib/lab/view";
import { Button } from "../platform/ui/button";
import { Problem } from "../platform/ui/form";
import type { Experiment } from "./use-experiment";

export function Controls({ experiment }: { experiment: Experiment }): ReactNode {
  const t = useTranslations("lab");
  const { timeline, act } = experiment;
  const end = useRef<HTMLDivElement>(null);
  const steps = timeline?.steps.length ?? 0;
  useEffect(() => void (steps > 1 && end.current?.scrollIntoView({ block: "nearest" })), [steps]);

  /** Scrolls to the top first, because the board is about to shrink and would end up above the screen. */
  function fromTheTop(start: () => void): void {
    scrollTo({ top: 0 });
    start();
  }

  const refusals = { not_found: t("expired"), too_large: t("full"), rate_limited: t("busy") };
  return (
    <>
      <div className="sticky bottom-(--nav) z-10 space-y-2 border-t border-line bg-card py-3">
        <p role="status" className="text-sm font-medium">
          {timeline ? t(`advice.${adviceFor(timeline)}`) : t("advice.starting")}
        </p>
        <Problem error={experiment.error} refusals={refusals} />
        <div className="flex flex-wrap items-center gap-1 max-sm:**:[button]:px-2 max-sm:**:[button]:text-xs sm:gap-2">
          <Button disabled={!timeline} onClick={() => act("turn")}>
            {t("turn")}
          </Button>
          <span className="pl-2 text-sm text-muted max-sm:hidden">{t("cause")}</span>
          {TROUBLES.map((name) => (
            <Button key={name} look="outline" disabled={!timeline} onClick={() => act(name)}>
              {t(`troubles.${name}.name`)}
            </Button>
          ))}
          <span className="ml-auto flex">
            <Button
              look="quiet"
              disabled={!timeline}
              onClick={() => fromTheTop(() => act("reread"))}
            >
              {t("reread")}
            </Button>
            <Button look="quiet" onClick={() => fromTheTop(experiment.startAgain)}>
              {t("startAgain")}
            </Button>
          </span>
        </div>
      </div>
      <div ref={end} />
    </>
  );
}

function adviceFor({ steps, schemes }: TimelineView): "turn" | "ended" | "look" | "trouble" {
  const columns = Object.values(schemes);
  if (steps.at(-1)?.action !== "turn") return "turn";
  if (columns.every(({ hasEnded }) => hasEnded)) return "ended";
  return columns.some(({ faults }) => Object.values(faults).flat().length > 0) ? "look" : "trouble";
}
