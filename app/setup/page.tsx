import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { BecomeAdmin } from "@/components/accounts/become-admin";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { Shell } from "@/components/site/shell";
import { isAdminLink } from "@/lib/accounts/admin-link";
import { isSharedAccount } from "@/lib/accounts/shared-account";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("accounts");
  return { title: t("setUp"), robots: { index: false } };
}

export default async function SetupPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("accounts");
  const { token = "" } = await queryOf(props);
  if (!(await isAdminLink(token))) {
    return (
      <Shell title={t("badLink")} width="narrow">
        <p className="text-muted">{t("badLinkText")}</p>
      </Shell>
    );
  }

  const viewer = await currentViewer();
  const hasAccount = viewer.id !== null && !(await isSharedAccount(viewer));
  return (
    <Shell title={t("setUp")} width="narrow">
      <p className="text-muted">{t(hasAccount ? "setUpOnce" : "setUpFirst")}</p>
      {hasAccount ? (
        <BecomeAdmin token={token} handle={viewer.handle} />
      ) : (
        <SignUpForm next={`/setup?${new URLSearchParams({ token })}`} />
      )}
    </Shell>
  );
}
