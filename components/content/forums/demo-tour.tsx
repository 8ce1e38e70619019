import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Id } from "@/lib/platform/ids/id";
import { buttonStyle } from "../../platform/ui/button";

export function DemoTour({ threadId, profiles }: { threadId: Id; profiles: string[] }): ReactNode {
  const t = useTranslations("demo");
  return (
    <section
      aria-label={t("label")}
      className="bleed space-y-2.5 border-b border-line bg-paper py-5"
    >
      <p className="font-serif text-2xl/tight font-bold">{t("title")}</p>
      <p className="text-sm text-muted">{t("text")}</p>
      <div className="flex flex-wrap gap-2">
        <a href={`/t/${threadId}?page=1000`} className={buttonStyle("solid")}>
          {t("thread")}
        </a>
        {profiles.map((handle) => (
          <a key={handle} href={`/u/${handle}`} className={buttonStyle("outline")}>
            {t("profile", { handle })}
          </a>
        ))}
        <a href="/lab" className={buttonStyle("outline")}>
          {t("lab")}
        </a>
      </div>
    </section>
  );
}
