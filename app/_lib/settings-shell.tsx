import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { Tabs } from "@/components/platform/ui/tabs";
import { Shell } from "@/components/site/shell";

const PAGES = [
  { name: "general", href: "/settings" },
  { name: "security", href: "/settings/security" },
  { name: "data", href: "/settings/data" },
] as const;

interface SettingsShellProps {
  handle: string;
  current: (typeof PAGES)[number]["name"];
  children: ReactNode;
}

export async function SettingsShell({
  handle,
  current,
  children,
}: SettingsShellProps): Promise<ReactNode> {
  const t = await getTranslations();
  const tabs = PAGES.map(({ name, href }) => ({
    href,
    label: t(`security.tabs.${name}`),
    isCurrent: name === current,
  }));
  return (
    <Shell title={t("site.settings")} parent={{ label: `@${handle}`, href: `/u/${handle}` }}>
      <Tabs label={t("site.settings")} tabs={tabs} />
      {children}
    </Shell>
  );
}
