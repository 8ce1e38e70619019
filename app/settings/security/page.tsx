import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { holderOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { SettingsShell } from "@/app/_lib/settings-shell";
import { withParams } from "@/components/platform/api/client";
import { Panel } from "@/components/platform/ui/panel";
import { ProviderFailure } from "@/components/sign-in/provider-buttons";
import { Devices } from "@/components/sign-in/security/devices";
import { SignInMethods } from "@/components/sign-in/security/methods";
import { Passkeys } from "@/components/sign-in/security/passkeys";
import { SecondFactorSettings } from "@/components/sign-in/security/second-factor";
import { Tokens } from "@/components/sign-in/security/tokens";
import { getTokens } from "@/lib/accounts/api-tokens";
import { isRecent } from "@/lib/accounts/credentials";
import { isSharedAccount } from "@/lib/accounts/shared-account";
import { getDevices } from "@/lib/sign-in/devices";
import { getMethods } from "@/lib/sign-in/methods";
import { getPasskeys } from "@/lib/sign-in/passkeys";
import { getSecondFactor } from "@/lib/sign-in/second-factor/manage";
import { getWays } from "@/lib/sign-in/ways";

const PATH = "/settings/security";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("security"))("tabs.security"), robots: { index: false } };
}

export default async function SecurityPage(props: RouteProps): Promise<ReactNode> {
  const t = await getTranslations();
  const { member, credential } = await holderOrSignIn(PATH);
  if (await isSharedAccount(member)) {
    return (
      <SettingsShell handle={member.handle} current="security">
        <p className="py-5 text-sm text-muted">{t("details.demo")}</p>
      </SettingsShell>
    );
  }

  const canChange = isRecent(credential);
  const [ways, passkeys] = [await getWays(), await getPasskeys(member)];
  const { error, reset } = await queryOf(props);
  return (
    <SettingsShell handle={member.handle} current="security">
      {reset && canChange && (
        <p className="mt-5 rounded-lg bg-wash px-3 py-2 text-sm">{t("security.afterReset")}</p>
      )}
      {!canChange && (
        <p className="mt-5 rounded-lg bg-wash px-3 py-2 text-sm">
          {t("security.stale")}{" "}
          <a href={withParams("/sign-in", { next: PATH })} className="text-accent underline">
            {t("security.signInAgain")}
          </a>
        </p>
      )}
      <Panel
        title={t("security.methodsTitle")}
        text={ways.codes.length > 0 ? t("security.methodsText") : undefined}
      >
        <ProviderFailure error={error} />
        <SignInMethods methods={await getMethods(member)} ways={ways} canChange={canChange} />
      </Panel>
      {(ways.passkeys || passkeys.length > 0) && (
        <Panel title={t("passkeys.title")} text={t("passkeys.text")}>
          <Passkeys passkeys={passkeys} canAdd={canChange && ways.passkeys} canRemove={canChange} />
        </Panel>
      )}
      <Panel id="second-factor" title={t("secondFactor.title")} text={t("secondFactor.text")}>
        <SecondFactorSettings {...await getSecondFactor(member)} canChange={canChange} />
      </Panel>
      <Panel title={t("security.devices")}>
        <Devices devices={await getDevices(member, credential)} />
      </Panel>
      <Panel title={t("security.tokens")} text={t("security.tokensText")}>
        <Tokens tokens={await getTokens(member)} canAdd={canChange && !member.needsSecondFactor} />
      </Panel>
    </SettingsShell>
  );
}
