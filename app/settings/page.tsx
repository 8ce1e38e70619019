import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { memberOrSignIn } from "@/app/_lib/request";
import { AvatarForm } from "@/components/accounts/avatar-form";
import { ProfileForm } from "@/components/accounts/profile-form";
import { Shell } from "@/components/site/shell";
import { Heading } from "@/components/ui/heading";
import { getProfile } from "@/lib/profiles/get-profile";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("accounts"))("editProfile"), robots: { index: false } };
}

export default async function SettingsPage(): Promise<ReactNode> {
  const t = await getTranslations("accounts");
  const { handle } = await memberOrSignIn("/settings");
  const profile = await getProfile(handle);
  return (
    <Shell width="narrow">
      <Heading title={t("editProfile")} parent={{ label: `@${handle}`, href: `/u/${handle}` }} />
      <AvatarForm account={profile} />
      <ProfileForm profile={profile} />
    </Shell>
  );
}
