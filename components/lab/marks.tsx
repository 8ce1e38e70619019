import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { FAULTS, SCHEMES, type SchemeName } from "@/lib/lab/names";
import type { Faults, Marked } from "@/lib/lab/view";

export const MARK_STYLES: Record<Marked["mark"], string> = {
  right: "border-line bg-card",
  gone: "border-line text-muted",
  repeated: "border-repeated bg-repeated/10 text-repeated",
  lost: "border-dashed border-lost bg-lost/5 text-lost",
  misplaced: "border-misplaced bg-misplaced/10 text-misplaced",
};

export function FaultCounts({ faults }: { faults: Faults }): ReactNode {
  const t = useTranslations("lab.counts");
  const found = FAULTS.filter((fault) => faults[fault].length > 0);
  return (
    <span className="flex flex-wrap gap-1 text-xs font-medium">
      {found.length === 0 && <span className="py-px text-sound">{t("none")}</span>}
      {found.map((fault) => (
        <span key={fault} className={clsx("rounded border px-1", MARK_STYLES[fault])}>
          {t(fault, { count: faults[fault].length })}
        </span>
      ))}
    </span>
  );
}

export function useSchemeName(): (scheme: SchemeName) => string {
  const t = useTranslations("lab.schemes");
  return (scheme) => `${SCHEMES.indexOf(scheme) + 1}. ${t(`${scheme}.name`)}`;
}
