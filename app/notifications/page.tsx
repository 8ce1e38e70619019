import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { loadList } from "@/app/_lib/load-list";
import { memberOrSignIn, queryOf, type RouteProps } from "@/app/_lib/request";
import { SiteCards } from "@/app/_lib/site-cards";
import { NotificationList } from "@/components/delivery/notifications/notification-list";
import { buttonStyle } from "@/components/platform/ui/button";
import { Icon } from "@/components/platform/ui/icon";
import { Shell } from "@/components/site/shell";
import { ownNotifications } from "@/lib/delivery/notifications/read-notifications";

const path = "/notifications";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("notifications"))("title"), robots: { index: false } };
}

export default async function NotificationsPage(props: RouteProps): Promise<ReactNode> {
  await memberOrSignIn(path);
  const t = await getTranslations("notifications");
  const readAt = new Date().toISOString();
  const start = await loadList(ownNotifications, {
    endpoint: "/me/notifications",
    path,
    query: await queryOf(props),
  });
  const choose = (
    <a
      href="/settings#notifications"
      title={t("choose")}
      aria-label={t("choose")}
      className={buttonStyle("quiet")}
    >
      <Icon name="settings" />
    </a>
  );
  return (
    <Shell title={t("title")} section="notifications" actions={choose} cards={<SiteCards />}>
      <NotificationList start={start} readAt={readAt} label={t("title")} />
    </Shell>
  );
}
