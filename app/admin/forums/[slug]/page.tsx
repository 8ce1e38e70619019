import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadOr404, type RouteProps } from "@/app/_lib/request";
import { describeDesk, staffOr404 } from "@/app/_lib/staff";
import {
  DeleteForum,
  ForumAccessForm,
  ForumForm,
  ForumModerators,
} from "@/components/moderation/admin/forum-forms";
import { Panel } from "@/components/platform/ui/panel";
import { Shell } from "@/components/site/shell";
import { findGroups } from "@/lib/accounts/groups/read-groups";
import { readAllForums } from "@/lib/content/forums/list-definitions";
import { getForumView } from "@/lib/content/forums/present-forums";
import { slugSchema } from "@/lib/platform/validation";

export const generateMetadata = (): Promise<Metadata> => describeDesk("forums");

export default async function ForumSettingsPage({
  params,
}: RouteProps<"slug">): Promise<ReactNode> {
  const asked = (await params).slug;
  const admin = await staffOr404(`/admin/forums/${asked}`);
  const t = await getTranslations();
  const forum = await loadOr404(slugSchema, asked, (slug) => getForumView(admin, slug));
  const others = (await readAllForums(admin)).filter(({ id }) => id !== forum.id);
  return (
    <Shell
      title={forum.name}
      parent={{ label: t("moderation.desks.forums"), href: "/admin/forums" }}
      forum={forum.slug}
    >
      <Panel title={t("forums.settings")}>
        <ForumForm {...{ forum, others }} />
      </Panel>
      <Panel
        id="access"
        title={t("groups.access")}
        text={t(forum.parent ? "groups.subforumAccessText" : "groups.accessText")}
      >
        <ForumAccessForm forum={forum} groups={await findGroups()} />
        <a href="/admin/groups" className="block w-fit text-sm text-accent underline">
          {t("groups.manage")}
        </a>
      </Panel>
      <Panel title={t("groups.moderators")} text={t("groups.moderatorsText")}>
        <ForumModerators forum={forum} />
      </Panel>
      <Panel title={t("forums.delete")}>
        <DeleteForum slug={forum.slug} />
      </Panel>
    </Shell>
  );
}
