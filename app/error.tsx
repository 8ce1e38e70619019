"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Shell } from "@/components/site/shell";
import { Button } from "@/components/ui/button";
import { Heading } from "@/components/ui/heading";

export default function ErrorPage(): ReactNode {
  const t = useTranslations("site");
  return (
    <Shell width="narrow">
      <Heading title={t("broken")}>{t("brokenText")}</Heading>
      <Button onClick={() => location.reload()}>{t("tryAgain")}</Button>
    </Shell>
  );
}
