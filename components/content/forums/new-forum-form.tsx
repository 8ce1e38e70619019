import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { GroupView } from "@/lib/accounts/groups/read-groups";
import type { ForumView } from "@/lib/content/forums/view";
import type { Page } from "@/lib/lists/page";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { useGroupChoices } from "../../moderation/admin/access-fields";
import { api } from "../../platform/api/client";
import { Field } from "../../platform/ui/field";
import { Choice } from "../../platform/ui/fields";
import { Form, type Fields } from "../../platform/ui/form";

export function NewForumForm({ onCancel }: { onCancel(): void }): ReactNode {
  const t = useTranslations();
  const { data: groups = [] } = useQuery({ queryKey: ["groups"], queryFn: loadGroups });
  const readers = useGroupChoices(groups).map(({ slug, name }) => [slug, name] as const);

  async function create({ read, ...fields }: Fields): Promise<void> {
    const body = { ...fields, access: { read: [read] } };
    const { forum } = await api<{ forum: ForumView }>("POST", "/forums", { body });
    location.assign(`/f/${forum.slug}`);
  }
  return (
    <Form
      verb={t("forums.create")}
      submit={create}
      onCancel={onCancel}
      refusals={{ conflict: t("forums.slugTaken") }}
    >
      <Field label={t("forums.name")} name="name" autoComplete="off" autoFocus required />
      <Field label={t("forums.slug")} name="slug" hint={t("forums.slugHint")} required />
      <Field label={t("forums.description")} name="description" />
      <Choice label={t("groups.whoReads")} name="read" options={Object.fromEntries(readers)} />
    </Form>
  );
}

async function loadGroups(): Promise<GroupView[]> {
  const { items } = await api<Page<GroupView>>("GET", "/groups", {
    params: { limit: MAX_PAGE_SIZE },
  });
  return items.flatMap((item) => (item.state === "live" ? item.value : []));
}
