"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Profile } from "@/lib/content/profiles/get-profile";
import { MAX_BIO_CHARACTERS, MAX_PROFILE_LINKS } from "@/lib/platform/limits";
import { api } from "../platform/api/client";
import { ChangesForm } from "../platform/ui/changes-form";
import { Field } from "../platform/ui/field";
import { Checkbox, TextArea } from "../platform/ui/fields";

export function ProfileForm({ profile }: { profile: Profile }): ReactNode {
  const t = useTranslations();

  return (
    <ChangesForm
      verb={t("posts.save")}
      stored={profile}
      read={({ name, bio, links = "", approvesFollowers }) => ({
        name,
        bio,
        links: links.split(/\s+/).filter(Boolean),
        approvesFollowers: Boolean(approvesFollowers),
      })}
      save={(body) => api("PATCH", "/me", { body })}
      onSaved={() => location.assign(`/u/${profile.handle}`)}
    >
      <Field
        label={t("accounts.name")}
        name="name"
        defaultValue={profile.name}
        autoComplete="name"
        required
      />
      <TextArea
        label={t("accounts.bio")}
        hint={t("accounts.bioHint", { max: MAX_BIO_CHARACTERS })}
        name="bio"
        defaultValue={profile.bio}
      />
      <TextArea
        label={t("profiles.links")}
        hint={t("profiles.linksHint", { max: MAX_PROFILE_LINKS })}
        name="links"
        rows={3}
        autoCapitalize="none"
        spellCheck={false}
        defaultValue={profile.links.join("\n")}
      />
      <Checkbox name="approvesFollowers" defaultChecked={profile.approvesFollowers}>
        {t("follows.approveFollowers")}
        <span className="block text-muted">{t("follows.approveFollowersHint")}</span>
      </Checkbox>
    </ChangesForm>
  );
}
