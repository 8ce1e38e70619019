"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Mark } from "@/components/platform/ui/icon";
import { NextStep } from "@/components/platform/ui/next-step";
import { Shell } from "@/components/site/shell";

/** Next sends this along with every page. As a client component, it costs them only a reference. */
export default function NotFound(): ReactNode {
  const t = useTranslations("site");
  return (
    <Shell title={t("notFound")}>
      <div className="space-y-4 pt-20 text-center text-muted">
        <Mark className="mx-auto size-12 text-line" />
        <p>{t("notFoundText")}</p>
        <NextStep href="/forums">{t("toForums")}</NextStep>
      </div>
    </Shell>
  );
}
