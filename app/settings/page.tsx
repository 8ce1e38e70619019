import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { memberOrSignIn } from "@/app/_lib/request";
import { SettingsShell } from "@/app/_lib/settings-shell";
import { LeaveForm } from "@/components/accounts/leave-form";
import { MutedWordsForm } from "@/components/accounts/muted-words-form";
import { PicturesForm } from "@/components/accounts/pictures-form";
import { ProfileForm } from "@/components/accounts/profile-form";
import { ChoicesForm } from "@/components/delivery/notifications/choices-form";
import { PushSwitch } from "@/components/delivery/notifications/push-switch";
import { Panel } from "@/components/platform/ui/panel";
import { canLeave, canWrite } from "@/lib/access/roles";
import { getProfile } from "@/lib/content/profiles/get-profile";
import { getMutedWords } from "@/lib/content/words/muted-words";
import { getChoices } from "@/lib/delivery/notifications/choices";
import { getMethods } from "@/lib/sign-in/methods";
import { canSendMail } from "@/lib/site/mail/send-mail";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("site"))("settings"), robots: { index: false } };
}

export default async function SettingsPage(): Promise<ReactNode> {
  const t = await getTranslations();
  const member = await memberOrSignIn("/settings");
  const { handle } = member;
  const profile = await getProfile(handle);
  const { password, email } = await getMethods(member);
  return (
    <SettingsShell handle={handle} current="general">
      {canWrite(member) && (
        <Panel title={t("posts.profile")}>
          <PicturesForm profile={profile} />
          <ProfileForm profile={profile} />
        </Panel>
      )}
      <Panel
        id="notifications"
        title={t("notifications.title")}
        text={t("notifications.choicesText")}
      >
        <ChoicesForm {...await getChoices(member)} canMail={canSendMail() && email !== null} />
        <PushSwitch />
        {canSendMail() && email === null && (
          <a href="/settings/security" className="block text-sm text-accent underline">
            {t("notifications.addEmail")}
          </a>
        )}
      </Panel>
      <Panel id="muted-words" title={t("mutedWords.title")}>
        <MutedWordsForm words={await getMutedWords(member.id)} />
      </Panel>
      {canLeave(member) && (
        <Panel title={t("accounts.leaving")} text={t("accounts.leavingText")}>
          <LeaveForm hasPassword={password} />
        </Panel>
      )}
    </SettingsShell>
  );
}
