import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/_lib/request";
import { UnsubscribeForm } from "@/components/delivery/notifications/unsubscribe-form";
import { Shell } from "@/components/site/shell";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("notifications"))("mail"), robots: { index: false } };
}

/** Unsubscribing takes a click on this page, because mail scanners open every link. */
export default async function UnsubscribePage({ params }: RouteProps<"key">): Promise<ReactNode> {
  const t = await getTranslations("notifications");
  return (
    <Shell title={t("mail")} width="narrow">
      <p className="text-muted">{t("mailText")}</p>
      <UnsubscribeForm secret={encodeURIComponent((await params).key)} />
    </Shell>
  );
}
