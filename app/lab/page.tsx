import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentViewer } from "@/app/_lib/request";
import { Lab } from "@/components/lab/lab";
import { Shell } from "@/components/site/shell";
import { mayUseLab } from "@/lib/lab/admission";
import { availableGenerators } from "@/lib/lab/compare-generators";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("lab");
  return { title: t("title"), description: t("intro") };
}

export default async function LabPage(): Promise<ReactNode> {
  const t = await getTranslations("lab");
  if (!(await mayUseLab(await currentViewer()))) {
    return (
      <Shell title={t("title")}>
        <p className="py-5 text-muted">{t("closed")}</p>
      </Shell>
    );
  }
  return (
    <Shell title={t("title")} width="wide">
      <p className="py-5 text-muted">{t("intro")}</p>
      <Lab generators={availableGenerators()} />
    </Shell>
  );
}
