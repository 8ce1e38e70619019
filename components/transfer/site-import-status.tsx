import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { SiteImport } from "@/lib/transfer/import/by-admin/site-import";
import type { ImportResult } from "@/lib/transfer/records/result";
import { api } from "../platform/api/client";
import { ActionButton, Actions } from "../platform/ui/action-button";
import { NOTICE } from "../platform/ui/notice";
import { Panel } from "../platform/ui/panel";
import { ImportNotes } from "./import-notes";
import { Progress } from "./progress";

const FIGURES = ["threads", "posts", "comments", "accounts", "likes", "skipped"] as const;

export const isUnderWay = (it: SiteImport | null | undefined): boolean =>
  Boolean(it && !it.result && it.state !== "failed");

interface StatusProps {
  latest: SiteImport;
  onChange(next: SiteImport | null): Promise<void>;
}

export function SiteImportStatus({ latest, onChange }: StatusProps): ReactNode {
  const t = useTranslations("importing");
  const { name, state, isPreview, done, total, result, problem } = latest;
  const discard = (): Promise<void> => api("DELETE", "/site/import").then(() => onChange(null));
  const start = async (): Promise<void> =>
    onChange((await api<{ import: SiteImport }>("POST", "/site/import/start")).import);

  if (state === "failed") {
    return (
      <Panel title={t("failed", { name })}>
        <p role="alert" lang="en" className={`wrap-anywhere ${NOTICE}`}>
          {problem}
        </p>
        <Actions>
          <ActionButton act={discard}>{t("discard")}</ActionButton>
        </Actions>
      </Panel>
    );
  }
  if (state === "previewed" || state === "done") {
    return (
      <Panel title={t(state, { name })} text={t(`${state}Text`)}>
        {result && <Report result={result} />}
        <Actions>
          {isPreview ? (
            <>
              <ActionButton act={start} look="solid">
                {t("start")}
              </ActionButton>
              <ActionButton act={discard}>{t("discard")}</ActionButton>
            </>
          ) : (
            <a href="/forums" className="text-sm text-accent underline">
              {t("toForums")}
            </a>
          )}
        </Actions>
      </Panel>
    );
  }
  const stage = state === "writing" && isPreview ? "counting" : state;
  return (
    <Panel title={t(isPreview ? "previewing" : "importing", { name })} text={t("mayLeave")}>
      <Progress
        label={t(`stages.${stage}`, { done, total: total ?? 0 })}
        done={done}
        total={total}
      />
      <Actions>
        <ActionButton act={discard} warns={isPreview ? undefined : t("stopText")}>
          {t("stop")}
        </ActionButton>
      </Actions>
    </Panel>
  );
}

function Report({ result }: { result: ImportResult }): ReactNode {
  const t = useTranslations("importing.figures");
  const locale = useLocale();
  const forums = Object.entries(result.readersOfForums ?? {});
  const open = forums.flatMap(([slug, groups]) => (groups.includes("everyone") ? slug : []));
  const closed = forums.flatMap(([slug, groups]) =>
    open.includes(slug) ? [] : `${slug} (${groups.join(" + ")})`,
  );
  return (
    <div role="status" className="space-y-3 text-sm">
      <dl className="grid grid-cols-3 gap-2 sm:grid-cols-6">
        {FIGURES.map((name) => (
          <div key={name} className="rounded-xl border border-line bg-card px-3 py-2">
            <dt className="text-detail text-muted">{t(name)}</dt>
            <dd className="text-lg font-semibold tabular-nums">
              {(result[name] ?? 0).toLocaleString(locale)}
            </dd>
          </div>
        ))}
      </dl>
      {open.length > 0 && <p className="wrap-anywhere">{t("open", { slugs: open.join(", ") })}</p>}
      {closed.length > 0 && (
        <p className="wrap-anywhere">{t("closed", { slugs: closed.join(", ") })}</p>
      )}
      <ImportNotes result={result} />
    </div>
  );
}
