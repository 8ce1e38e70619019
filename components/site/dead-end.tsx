import { useTranslations } from "next-intl";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { partOfPage } from "@/lib/site/parts";
import { SignInLink } from "../accounts/sign-in-link";
import { Button } from "../platform/ui/button";
import { Mark } from "../platform/ui/icon";
import { NextStep } from "../platform/ui/next-step";
import { useSite } from "./providers";
import { Shell } from "./shell";

/** The page for an address that leads nowhere, or for a failure. Next ships both with every page, so they load it lazily. */
export default function DeadEnd({ why }: { why: "notFound" | "broken" }): ReactNode {
  const t = useTranslations("site");
  const details = useTranslations("details");
  const { off, viewer } = useSite();
  const ofPage = partOfPage(usePathname());
  const part = why === "notFound" ? off.find((it) => it === ofPage) : undefined;
  return (
    <Shell title={t(part ? "switchedOff" : why)}>
      <div className="space-y-4 pt-20 text-center text-muted">
        <Mark className="mx-auto size-12 text-line" />
        <p>{part ? details(`${part}_off`) : t(`${why}Text`)}</p>
        {why === "notFound" && !part && viewer.id === null && (
          <p>
            {t.rich("signInToSee", {
              link: (text) => <SignInLink className="text-accent underline">{text}</SignInLink>,
            })}
          </p>
        )}
        {why === "broken" ? (
          <Button onClick={() => location.reload()}>{t("tryAgain")}</Button>
        ) : part || off.includes("forum") ? (
          <NextStep href="/">{t("toFront")}</NextStep>
        ) : (
          <NextStep href="/forums">{t("toForums")}</NextStep>
        )}
      </div>
    </Shell>
  );
}
