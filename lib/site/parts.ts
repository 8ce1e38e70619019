// The parts of the site that an admin can switch off. A switch hides pages and routes, and deletes nothing.

/** "recommended" is For you. */
export const PARTS = ["forum", "timeline", "recommended", "nearby", "leaderboard"] as const;
export type Part = (typeof PARTS)[number];
export type Switches = Record<Part, boolean>;

/** These are views of the timeline, so they are off whenever it is. */
export const needsTimeline = (part: Part): boolean => part === "recommended" || part === "nearby";

export const isOn = (switches: Switches, part: Part): boolean =>
  switches[part] && (switches.timeline || !needsTimeline(part));

export const partsOff = (switches: Switches): Part[] =>
  PARTS.filter((part) => !isOn(switches, part));

/** What the front page can show, and the part that each choice needs. */
export const LANDINGS = {
  auto: undefined,
  threads: "forum",
  forums: "forum",
  latest: "timeline",
  trending: undefined,
  about: undefined,
} as const;
export type Landing = keyof typeof LANDINGS;

export function canLandOn(switches: Switches, landing: Landing): boolean {
  const part = LANDINGS[landing];
  return part === undefined || isOn(switches, part);
}

/** A new route below one of these paths belongs to the part without saying so. */
const ROUTES: Record<Part, RegExp> = {
  forum:
    /^\/(forums|threads|search\/similar-threads|moves|unread|me\/unread|users\/[^/]+\/threads)(\/|$)/,
  timeline: /^\/(home|latest|users\/[^/]+\/posts|posts\/[^/]+\/(repost|pin))$/,
  recommended: /^\/recommended$/,
  nearby: /^\/nearby$/,
  leaderboard: /^\/leaderboards\//,
};

const PAGES: Record<Part, RegExp> = {
  forum: /^\/(forums|threads|unread|f|t|admin\/forums|p\/[^/]+\/move)(\/|$)/,
  timeline: /^\/latest$/,
  recommended: /^\/recommended$/,
  nearby: /^\/nearby$/,
  leaderboard: /^\/leaderboard$/,
};

/** `path` is below `/api/v1`, and may have `{name}` for a parameter. */
export const partOfRoute = (path: string): Part | undefined =>
  PARTS.find((part) => ROUTES[part].test(path));

export const partOfPage = (path: string): Part | undefined =>
  PARTS.find((part) => PAGES[part].test(path));
