import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentViewer, queryOf, type RouteProps } from "@/app/_lib/request";
import { returnPath } from "@/app/_lib/return-path";
import { WelcomeAtTheDoor } from "@/app/_lib/welcome";
import { withParams } from "@/components/platform/api/client";
import { Tabs } from "@/components/platform/ui/tabs";
import { invitationIn } from "@/components/sign-in/invitation-path";
import { PasskeySignIn } from "@/components/sign-in/passkey-sign-in";
import { ProviderButtons, ProviderFailure } from "@/components/sign-in/provider-buttons";
import { QrSignIn } from "@/components/sign-in/qr-sign-in";
import {
  CodeSignIn,
  DemoSignIn,
  PasswordReset,
  PasswordSignIn,
} from "@/components/sign-in/sign-in-forms";
import { Shell } from "@/components/site/shell";
import { demoSetting } from "@/lib/lab/demo/demo";
import { getWays } from "@/lib/sign-in/ways";
import { site } from "@/lib/site/site";

const FORMS = { password: PasswordSignIn, code: CodeSignIn, qr: QrSignIn };
const WAYS = ["password", "code", "qr"] as const;

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("accounts");
  return { title: t("signIn"), robots: { index: false } };
}

export default async function SignInPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations();
  const query = await queryOf(props);
  const [next, ways] = [returnPath(query), await getWays()];
  if (query.way === "reset") {
    const parent = { label: t("accounts.signIn"), href: withParams("/sign-in", { next }) };
    return (
      <Shell title={t("signIn.reset")} parent={parent} width="narrow">
        <p className="text-muted">{t("signIn.resetText")}</p>
        <PasswordReset ways={ways} />
      </Shell>
    );
  }

  // A member who signs in again must prove who they are, and a QR code does not prove that.
  const isAgain = (await currentViewer()).id !== null;
  // Where no code can be sent, an operator can still link to that form, and read the code from the log.
  const isOffered = {
    password: true,
    code: ways.codes.length > 0 || query.way === "code",
    qr: !isAgain,
  };
  const offered = WAYS.filter((way) => isOffered[way]);
  const onlyKind = ways.codes.length === 1 ? ways.codes[0] : undefined;
  const canSignUp = invitationIn(next) !== undefined || (await site.read()).signUp !== "closed";
  const chosen = offered.find((way) => way === query.way) ?? "password";
  const WayForm = FORMS[chosen];
  const tabs = offered.map((way) => ({
    label: t(way === "code" && onlyKind ? `security.methods.${onlyKind}` : `signIn.ways.${way}`),
    href: withParams("/sign-in", { way, next }),
    isCurrent: way === chosen,
  }));
  return (
    <Shell title={t("accounts.signIn")} width="narrow">
      <div className="space-y-6">
        <WelcomeAtTheDoor />
        <ProviderFailure error={query.error} />
        {(await demoSetting.read()) && <DemoSignIn next={next} />}
        {ways.passkeys && <PasskeySignIn next={next} />}
        <ProviderButtons providers={ways.providers} next={next} />
        {tabs.length > 1 && <Tabs label={t("signIn.waysLabel")} tabs={tabs} isMinor />}
        <WayForm {...{ next, ways }} />
        <p className="text-sm text-muted">
          {t("accounts.newHere")}{" "}
          {canSignUp ? (
            <a href={withParams("/sign-up", { next })} className="text-accent underline">
              {t("accounts.signUp")}
            </a>
          ) : (
            t("accounts.closed")
          )}
        </p>
      </div>
    </Shell>
  );
}
