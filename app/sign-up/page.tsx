import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { SignUpTerms } from "@/app/_lib/sign-up-terms";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { withParams } from "@/components/platform/api/client";
import { ProviderButtons } from "@/components/sign-in/provider-buttons";
import { Shell } from "@/components/site/shell";
import { getWays } from "@/lib/sign-in/ways";
import { site } from "@/lib/site/site";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("accounts");
  return { title: t("signUp"), robots: { index: false } };
}

export default async function SignUpPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("accounts");
  const { signUp: mode } = await site.read();
  const next = returnPath(await queryOf(props));
  return (
    <Shell title={t("signUp")} width="narrow">
      {mode !== "open" && <p className="text-muted">{t(mode)}</p>}
      {mode !== "closed" && (
        <div className="space-y-6">
          <SignUpTerms />
          <ProviderButtons providers={getWays().providers} next={next} />
          <SignUpForm next={next} />
          <p className="text-sm text-muted">
            {t("noPassword")}{" "}
            <a
              href={withParams("/sign-in", { way: "code", next })}
              className="text-accent underline"
            >
              {t("useCode")}
            </a>
          </p>
        </div>
      )}
    </Shell>
  );
}
