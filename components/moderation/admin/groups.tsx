"use client";

import { useTranslations } from "next-intl";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import type { Account } from "@/lib/accounts/account";
import type { GroupView } from "@/lib/accounts/groups/read-groups";
import { AccountLine } from "../../accounts/account-line";
import { ACCOUNTS } from "../../accounts/account-list";
import { useList } from "../../list/context";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { api } from "../../platform/api/client";
import { ActionButton, Actions } from "../../platform/ui/action-button";
import { ChangesForm } from "../../platform/ui/changes-form";
import { Field } from "../../platform/ui/field";
import { Form, type Fields } from "../../platform/ui/form";

const GROUPS: ItemKind<GroupView> = {
  noun: "group",
  Item: Group,
  Summary: ({ value }) => value.name,
  isBrief: true,
};

export function GroupList(props: ListProps<GroupView>): ReactNode {
  return <List kind={GROUPS} {...props} />;
}

function Group({ value: { slug, name, counts } }: { value: GroupView }): ReactNode {
  const t = useTranslations("groups");
  return (
    <a href={`/admin/groups/${slug}`} className="group block wrap-anywhere">
      <bdi className="font-medium group-hover:underline">{name}</bdi>
      <span className="block text-sm text-muted">
        {slug} · {t("members", { count: counts.members })}
      </span>
    </a>
  );
}

export function NewGroup(): ReactNode {
  const t = useTranslations();
  async function create(body: Fields): Promise<void> {
    const { group } = await api<{ group: GroupView }>("POST", "/groups", { body });
    location.assign(`/admin/groups/${group.slug}`);
  }
  return (
    <Form verb={t("groups.create")} submit={create} refusals={{ conflict: t("forums.slugTaken") }}>
      <Field label={t("forums.name")} name="name" autoComplete="off" required />
      <Field
        label={t("forums.slug")}
        hint={t("groups.slugHint")}
        name="slug"
        autoComplete="off"
        autoCapitalize="none"
        required
      />
    </Form>
  );
}

export function GroupForm({ group }: { group: GroupView }): ReactNode {
  const [t, router] = [useTranslations(), useRouter()];
  const route = `/groups/${group.slug}`;
  const remove = (): Promise<void> =>
    api("DELETE", route).then(() => location.assign("/admin/groups"));
  return (
    <>
      <ChangesForm
        verb={t("admin.save")}
        done={t("admin.saved")}
        stored={group}
        read={({ name }) => ({ name })}
        save={(body) => api("PATCH", route, { body })}
        onSaved={() => router.refresh()}
      >
        <Field label={t("forums.name")} name="name" defaultValue={group.name} required />
      </ChangesForm>
      <Actions>
        <ActionButton warns={t("groups.deleteText")} act={remove}>
          {t("groups.delete")}
        </ActionButton>
      </Actions>
    </>
  );
}

const MEMBERS = { ...ACCOUNTS, Item: GroupMember, isBrief: true };

export function GroupMembers(props: ListProps<Account>): ReactNode {
  return <List kind={MEMBERS} {...props} />;
}

function GroupMember({ value }: { value: Account }): ReactNode {
  const t = useTranslations("groups");
  const route = `${useList().address.endpoint}/${value.handle}`;
  const [isIn, setIn] = useState(true);
  const toggle = (): Promise<void> => api(isIn ? "DELETE" : "PUT", route).then(() => setIn(!isIn));
  return (
    <div className="flex flex-wrap items-center justify-between gap-3">
      <AccountLine value={value} />
      <Actions>
        <ActionButton look={isIn ? "outline" : "solid"} act={toggle}>
          {t(isIn ? "remove" : "addAgain")}
        </ActionButton>
      </Actions>
    </div>
  );
}
