import type { Metadata } from "next";
import { NextIntlClientProvider } from "next-intl";
import { getMessages, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentViewer } from "@/app/_lib/request";
import { Lab } from "@/components/lab/lab";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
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
      <Shell>
        <Heading title={t("title")}>{t("closed")}</Heading>
      </Shell>
    );
  }
  return (
    <Shell width="wide">
      <Heading title={t("title")}>{t("intro")}</Heading>
      <NextIntlClientProvider messages={await getMessages()}>
        <Lab generators={availableGenerators()} />
      </NextIntlClientProvider>
    </Shell>
  );
}
