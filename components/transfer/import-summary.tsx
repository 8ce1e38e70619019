import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ImportResult } from "@/lib/transfer/records/result";
import { ImportNotes } from "./import-notes";

interface SummaryProps {
  name: string;
  result: ImportResult;
  handle: string;
}

export function ImportSummary({ name, result, handle }: SummaryProps): ReactNode {
  const t = useTranslations("data");
  return (
    <div role="status" className="space-y-2 rounded-xl border border-line bg-card p-4 text-sm">
      <p className="font-semibold wrap-anywhere">{t("done", { name, count: result.posts })}</p>
      <ImportNotes result={result} />
      <p className="flex gap-4 text-accent underline">
        <a href={`/u/${handle}`}>{t("toProfile")}</a>
        {result.private > 0 && <a href="/drafts?tab=private">{t("toPrivate")}</a>}
      </p>
    </div>
  );
}
