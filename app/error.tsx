"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/platform/ui/button";
import { Shell } from "@/components/site/shell";

export default function ErrorPage(): ReactNode {
  const t = useTranslations("site");
  return (
    <Shell title={t("broken")} width="narrow">
      <p className="text-muted">{t("brokenText")}</p>
      <Button onClick={() => location.reload()}>{t("tryAgain")}</Button>
    </Shell>
  );
}
