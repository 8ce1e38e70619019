import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { ClaimForm } from "@/components/accounts/claim-form";
import { Shell } from "@/components/site/shell";
import { findClaimable } from "@/lib/sign-in/claims";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("signIn"))("claim"), robots: { index: false } };
}

export default async function ClaimPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations();
  const { token = "" } = await queryOf(props);
  const account = await findClaimable(token);
  return (
    <Shell title={t(account ? "signIn.claim" : "accounts.badLink")} width="narrow">
      <p className="text-muted">
        {account ? t("signIn.claimText", { handle: account.handle }) : t("accounts.badLinkText")}
      </p>
      {account && (
        <ClaimForm token={token} handle={account.handle} verb={t("signIn.setPassword")} />
      )}
    </Shell>
  );
}
