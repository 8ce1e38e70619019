import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { AllMessages } from "@/app/_lib/all-messages";
import { memberOrSignIn } from "@/app/_lib/request";
import { AvatarForm } from "@/components/accounts/avatar-form";
import { LeaveForm } from "@/components/accounts/leave-form";
import { ProfileForm } from "@/components/accounts/profile-form";
import { ChoicesForm } from "@/components/notifications/choices-form";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { Panel } from "@/components/ui/panel";
import { getChoices } from "@/lib/notifications/choices";
import { getProfile } from "@/lib/profiles/get-profile";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("site"))("settings"), robots: { index: false } };
}

export default async function SettingsPage(): Promise<ReactNode> {
  const t = await getTranslations();
  const member = await memberOrSignIn("/settings");
  const { handle } = member;
  const profile = await getProfile(handle);
  return (
    <Shell width="narrow">
      <Heading title={t("site.settings")} parent={{ label: `@${handle}`, href: `/u/${handle}` }} />
      <Panel title={t("posts.profile")}>
        <AvatarForm account={profile} />
        <ProfileForm profile={profile} />
      </Panel>
      <Panel title={t("notifications.title")} text={t("notifications.choicesText")}>
        <AllMessages>
          <ChoicesForm {...await getChoices(member)} />
        </AllMessages>
      </Panel>
      <Panel title={t("accounts.leaving")} text={t("accounts.leavingText")}>
        <LeaveForm />
      </Panel>
    </Shell>
  );
}
