"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Tabs } from "../platform/ui/tabs";
import { useSite } from "./providers";

/** The pages that share a section of the rail. Each has a label under `sections` in the translations. */
const SECTIONS = {
  home: { following: "/?tab=following", recommended: "/recommended", latest: "/latest" },
  explore: {
    trending: "/trending",
    tags: "/tags",
    nearby: "/nearby",
    leaderboard: "/leaderboard",
    people: "/people",
  },
};
type Page = keyof (typeof SECTIONS.home & typeof SECTIONS.explore);

const FOR_MEMBERS = ["following", "recommended", "people"];

export function SectionTabs({ current }: { current: Page }): ReactNode {
  const t = useTranslations("sections");
  const { viewer, off } = useSite();
  const section = current in SECTIONS.home ? "home" : "explore";
  const tabs = Object.entries(SECTIONS[section])
    .filter(([name]) => viewer.id !== null || !FOR_MEMBERS.includes(name))
    .filter(([name]) => !off.some((part) => part === name))
    .map(([name, href]) => ({ label: t(name as Page), href, isCurrent: name === current }));
  return tabs.length > 1 && <Tabs label={t(section)} tabs={tabs} />;
}
