import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Invited } from "@/app/_lib/invited";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { SignUpTerms } from "@/app/_lib/sign-up-terms";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { invitationIn } from "@/components/sign-in/invitation-path";
import { Shell } from "@/components/site/shell";
import { findOffer } from "@/lib/sign-in/invitations/invitation";
import { findNewcomer } from "@/lib/sign-in/newcomers";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("signIn"))("welcome"), robots: { index: false } };
}

/** A sign-in by code or with a provider ends here. A newcomer chooses a handle, and a member is redirected. */
export default async function WelcomePage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations();
  const next = returnPath(await queryOf(props));
  const newcomer = await findNewcomer(await headers());
  if (!newcomer) return memberOrSignIn(next).then(() => redirect(next));

  const invitation = invitationIn(next);
  const offer = await findOffer(invitation);
  if (invitation && !offer) redirect(next);
  const mode = offer ? "open" : newcomer.mode;
  return (
    <Shell title={t("signIn.welcome")} width="narrow">
      {offer && <Invited offer={offer} />}
      <p className="text-muted">
        <span className="block">{t("signIn.welcomeText")}</span>
        {mode === "open" ? t("signIn.chooseHandle") : t(`accounts.${mode}`)}
      </p>
      {mode !== "closed" && <SignUpTerms />}
      {mode !== "closed" && (
        <SignUpForm {...{ next, invitation }} newcomer={{ name: newcomer.name }} />
      )}
    </Shell>
  );
}
