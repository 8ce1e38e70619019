import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { site } from "@/lib/site/site";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("accounts");
  return { title: t("signUp"), robots: { index: false } };
}

export default async function SignUpPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("accounts");
  const { signUp: mode } = await site.read();
  return (
    <Shell width="narrow">
      <Heading title={t("signUp")}>{mode !== "open" && t(mode)}</Heading>
      {mode !== "closed" && <SignUpForm next={returnPath(await queryOf(props))} />}
    </Shell>
  );
}
