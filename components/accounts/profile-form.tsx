"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Profile } from "@/lib/content/profiles/get-profile";
import { MAX_BIO_CHARACTERS, MAX_PROFILE_LINKS } from "@/lib/platform/limits";
import { api } from "../platform/api/client";
import { Field } from "../platform/ui/field";
import { TextArea } from "../platform/ui/fields";
import { Form, type Fields } from "../platform/ui/form";

export function ProfileForm({ profile }: { profile: Profile }): ReactNode {
  const t = useTranslations();
  async function save({ name, bio, links = "" }: Fields): Promise<void> {
    await api("PATCH", "/me", { body: { name, bio, links: links.match(/\S+/g) ?? [] } });
    location.assign(`/u/${profile.handle}`);
  }

  return (
    <Form verb={t("posts.save")} submit={save}>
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
    </Form>
  );
}
