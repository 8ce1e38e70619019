import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Shell } from "@/components/site/shell";
import { buttonStyle } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";

export default function NotFound(): ReactNode {
  const t = useTranslations("site");
  return (
    <Shell width="narrow">
      <Heading title={t("notFound")}>{t("notFoundText")}</Heading>
      <a href="/forums" className={buttonStyle("outline")}>
        {t("toForums")}
      </a>
    </Shell>
  );
}
