"use client";

import { useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { ForumView } from "@/lib/content/forums/view";
import { AccountLine } from "../../accounts/account-line";
import { api } from "../../platform/api/client";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { ChangesForm } from "../../platform/ui/changes-form";
import { Field } from "../../platform/ui/field";
import { Checkbox, Choice } from "../../platform/ui/fields";
import { AccessFields, readAccess, type GroupChoice } from "./access-fields";
import { AddAccount } from "./add-account";

const saveForum = async (slug: string, body: object): Promise<ForumView> =>
  (await api<{ forum: ForumView }>("PATCH", `/forums/${slug}`, { body })).forum;

export function ForumForm({ forum, others }: { forum: ForumView; others: ForumView[] }): ReactNode {
  const [t, router] = [useTranslations(), useRouter()];
  const [parent, setParent] = useState(forum.parent ?? "");
  const hasSubforums = others.some((it) => it.parent === forum.slug);
  const parents = others.flatMap((it) =>
    it.parent || hasSubforums ? [] : [[it.slug, it.name] as const],
  );

  async function save(changes: object): Promise<void> {
    const { slug } = await saveForum(forum.slug, changes);
    if (slug === forum.slug) router.refresh();
    else location.replace(`/admin/forums/${slug}`);
  }
  return (
    <ChangesForm
      verb={t("admin.save")}
      done={t("admin.saved")}
      refusals={{ conflict: t("forums.slugTaken") }}
      stored={forum}
      read={({ name, slug, description, section, color, marksAnswers }) => ({
        name,
        slug,
        description,
        section,
        color: color || null,
        parent: parent || null,
        marksAnswers: Boolean(marksAnswers),
      })}
      save={save}
    >
      <Field label={t("forums.name")} name="name" defaultValue={forum.name} required />
      <Field
        label={t("forums.slug")}
        hint={t("forums.slugChangeHint")}
        name="slug"
        defaultValue={forum.slug}
        required
      />
      <Field label={t("forums.description")} name="description" defaultValue={forum.description} />
      {parents.length > 0 && (
        <Choice
          label={t("forums.parent")}
          hint={t("forums.parentHint")}
          options={{ "": t("forums.noParent"), ...Object.fromEntries(parents) }}
          value={parent}
          onChange={({ target }) => setParent(target.value)}
        />
      )}
      {!parent && (
        <Field
          label={t("forums.section")}
          hint={t("forums.sectionHint")}
          name="section"
          list="sections"
          autoComplete="off"
          defaultValue={forum.section}
        />
      )}
      <datalist id="sections">
        {[...new Set(others.map(({ section }) => section))].map(
          (it) => it && <option key={it} value={it} />,
        )}
      </datalist>
      <ColorField stored={forum.color} />
      <Checkbox name="marksAnswers" defaultChecked={forum.marksAnswers}>
        {t("forums.answer.setting")}
      </Checkbox>
    </ChangesForm>
  );
}

const COLORS = {
  red: "#c8443b",
  orange: "#d0702b",
  yellow: "#b8921a",
  green: "#3f8f52",
  teal: "#1f8f8a",
  blue: "#3578c4",
  violet: "#7a5fd0",
  pink: "#c2508f",
};

function ColorField({ stored }: { stored: string | null }): ReactNode {
  const t = useTranslations("forums");
  const named = Object.entries(COLORS).map(([name, color]) => ({
    color,
    label: t(`colors.${name as keyof typeof COLORS}`),
  }));
  // The API takes any colour.
  const own =
    stored && !Object.values(COLORS).includes(stored) ? [{ color: stored, label: stored }] : [];
  return (
    <fieldset className="space-y-1">
      <legend className="text-sm font-medium">{t("color")}</legend>
      <div className="flex flex-wrap items-center gap-2">
        {[...named, ...own].map(({ color, label }) => (
          <input
            key={color}
            type="radio"
            name="color"
            value={color}
            title={label}
            aria-label={label}
            defaultChecked={color === stored}
            style={{ background: color }}
            className="size-8 cursor-pointer appearance-none rounded-lg ring-ink ring-offset-2 ring-offset-card checked:ring-2"
          />
        ))}
        <label className="ml-1 flex cursor-pointer items-center gap-2 py-1 text-sm">
          <input
            type="radio"
            name="color"
            value=""
            defaultChecked={!stored}
            className="size-4 accent-accent"
          />
          {t("colors.automatic")}
        </label>
      </div>
    </fieldset>
  );
}

export function ForumAccessForm({
  forum,
  groups,
}: {
  forum: ForumView;
  groups: GroupChoice[];
}): ReactNode {
  const [t, router] = [useTranslations("admin"), useRouter()];
  return (
    <ChangesForm
      verb={t("save")}
      done={t("saved")}
      stored={forum.access}
      read={(fields) => readAccess(fields, forum.access)}
      save={(access) => saveForum(forum.slug, { access })}
      onSaved={() => router.refresh()}
    >
      <AccessFields access={forum.access} groups={groups} />
    </ChangesForm>
  );
}

export function ForumModerators({ forum }: { forum: ForumView }): ReactNode {
  const [t, router] = [useTranslations("groups"), useRouter()];
  const route = `/forums/${forum.slug}/moderators`;
  return (
    <>
      {forum.moderators.map((account) => (
        <div key={account.id} className="flex flex-wrap items-center justify-between gap-3">
          <AccountLine value={account} />
          <Actions>
            <ActionButton
              act={() => api("DELETE", `${route}/${account.handle}`).then(() => router.refresh())}
            >
              {t("remove")}
            </ActionButton>
          </Actions>
        </div>
      ))}
      <AddAccount
        key={forum.moderators.length}
        verb={t("addModerator")}
        route={route}
        onAdded={() => router.refresh()}
      />
    </>
  );
}

export function DeleteForum({ slug }: { slug: string }): ReactNode {
  const t = useTranslations();
  const remove = (): Promise<void> =>
    api("DELETE", `/forums/${slug}`).then(() => location.assign("/admin/forums"));
  return (
    <Actions>
      <ActionButton warns={t("admin.deleteForumText")} act={remove}>
        {t("posts.delete")}
      </ActionButton>
    </Actions>
  );
}
