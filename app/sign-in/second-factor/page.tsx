import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { withParams } from "@/components/platform/api/client";
import { SecondFactorForm } from "@/components/sign-in/second-factor-form";
import { Shell } from "@/components/site/shell";
import { findChallenge } from "@/lib/sign-in/second-factor/challenge";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("secondFactor"))("title"), robots: { index: false } };
}

export default async function SecondFactorPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations();
  const next = returnPath(await queryOf(props));
  const parent = { label: t("accounts.signIn"), href: withParams("/sign-in", { next }) };
  if (!(await findChallenge(new Headers(await headers())))) redirect(parent.href);
  return (
    <Shell title={t("secondFactor.title")} parent={parent} width="narrow">
      <SecondFactorForm next={next} />
    </Shell>
  );
}
