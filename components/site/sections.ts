import type { Viewer } from "@/lib/accounts/viewer";

const PATHS = {
  home: "/",
  forums: "/forums",
  latest: "/latest",
  trending: "/trending",
  recommended: "/recommended",
  nearby: "/nearby",
  leaderboard: "/leaderboard",
  bookmarks: "/bookmarks",
};

export type Section = keyof typeof PATHS;

const FOR_MEMBERS: Section[] = ["home", "recommended", "bookmarks"];

/** The parts of the site that this viewer can go to. */
export function sectionsFor(viewer: Viewer): { name: Section; href: string }[] {
  const all = Object.entries(PATHS).map(([name, href]) => ({ name: name as Section, href }));
  return all.filter(({ name }) => !FOR_MEMBERS.includes(name) || viewer.id !== null);
}
