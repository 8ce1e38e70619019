import type { Viewer } from "@/lib/accounts/viewer";

const PATHS = {
  forums: "/",
  trending: "/trending",
  leaderboard: "/leaderboard",
  bookmarks: "/bookmarks",
};

export type Section = keyof typeof PATHS;

/** The parts of the site that this viewer can go to. */
export function sectionsFor(viewer: Viewer): { name: Section; href: string }[] {
  const all = Object.entries(PATHS).map(([name, href]) => ({ name: name as Section, href }));
  return all.filter(({ name }) => name !== "bookmarks" || viewer.id !== null);
}
