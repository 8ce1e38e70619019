import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "../platform/ui/button";
import { Mark } from "../platform/ui/icon";
import { NextStep } from "../platform/ui/next-step";
import { Shell } from "./shell";

/** The page for an address that leads nowhere, or for a failure. Next ships both with every page, so they load it lazily. */
export default function DeadEnd({ why }: { why: "notFound" | "broken" }): ReactNode {
  const t = useTranslations("site");
  return (
    <Shell title={t(why)}>
      <div className="space-y-4 pt-20 text-center text-muted">
        <Mark className="mx-auto size-12 text-line" />
        <p>{t(`${why}Text`)}</p>
        {why === "broken" ? (
          <Button onClick={() => location.reload()}>{t("tryAgain")}</Button>
        ) : (
          <NextStep href="/forums">{t("toForums")}</NextStep>
        )}
      </div>
    </Shell>
  );
}
