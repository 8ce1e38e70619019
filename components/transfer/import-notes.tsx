import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ImportResult, SkipReason, Warning } from "@/lib/transfer/records/result";

type Counted =
  "private" | "follows" | "corrected" | "updated" | "removed" | "unchanged" | SkipReason | Warning;

/** What an import changed besides adding posts, and what it skipped and why. */
export function ImportNotes({ result }: { result: ImportResult }): ReactNode {
  const t = useTranslations("data");
  const { follows, corrected, updated, removed, unchanged, reasons, warnings, problems } = result;
  const all = {
    private: result.private,
    follows,
    corrected,
    updated,
    removed,
    unchanged,
    ...reasons,
    ...warnings,
  };
  const counts = Object.entries(all) as [Counted, number | undefined][];
  return (
    <>
      <ul className="list-disc space-y-1 pl-5 empty:hidden">
        {counts.map(
          ([what, count = 0]) => count > 0 && <li key={what}>{t(`counts.${what}`, { count })}</li>,
        )}
      </ul>
      {problems && (
        <ul lang="en" className="space-y-1 font-mono text-xs wrap-anywhere">
          {problems.map((problem, index) => (
            <li key={index}>{problem}</li>
          ))}
        </ul>
      )}
    </>
  );
}
