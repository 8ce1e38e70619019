import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Invited } from "@/app/_lib/invited";
import { queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { SignUpTerms } from "@/app/_lib/sign-up-terms";
import { SignUpForm } from "@/components/accounts/sign-up-form";
import { withParams } from "@/components/platform/api/client";
import { invitationIn } from "@/components/sign-in/invitation-path";
import { ProviderButtons } from "@/components/sign-in/provider-buttons";
import { Shell } from "@/components/site/shell";
import { findOffer } from "@/lib/sign-in/invitations/invitation";
import { getWays } from "@/lib/sign-in/ways";
import { site } from "@/lib/site/site";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("accounts");
  return { title: t("signUp"), robots: { index: false } };
}

export default async function SignUpPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations("accounts");
  const next = returnPath(await queryOf(props));
  const invitation = invitationIn(next);
  const offer = await findOffer(invitation);
  // The invitation's own page says that it is over.
  if (invitation && !offer) redirect(next);
  const mode = offer ? "open" : (await site.read()).signUp;
  const ways = await getWays();
  return (
    <Shell title={t("signUp")} width="narrow">
      {offer && <Invited offer={offer} />}
      {mode !== "open" && <p className="text-muted">{t(mode)}</p>}
      {mode !== "closed" && (
        <div className="space-y-6">
          <SignUpTerms />
          <ProviderButtons providers={ways.providers} next={next} />
          <SignUpForm {...{ next, invitation }} />
          {ways.codes.length > 0 && (
            <p className="text-sm text-muted">
              {t("noPassword")}{" "}
              <a
                href={withParams("/sign-in", { way: "code", next })}
                className="text-accent underline"
              >
                {t("useCode")}
              </a>
            </p>
          )}
        </div>
      )}
    </Shell>
  );
}
