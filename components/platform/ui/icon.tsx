import { clsx } from "clsx";
import type { ReactNode } from "react";

/** Tabler's icons. Tailwind puts those that are named here into the style sheet. */
const ICONS = {
  back: "icon-[tabler--arrow-left]",
  ban: "icon-[tabler--ban]",
  bookmark: "icon-[tabler--bookmark]",
  bookmarks: "icon-[tabler--bookmark]",
  calendar: "icon-[tabler--calendar]",
  check: "icon-[tabler--checks]",
  close: "icon-[tabler--x]",
  comment: "icon-[tabler--message-circle]",
  conversations: "icon-[tabler--mail]",
  down: "icon-[tabler--arrow-down]",
  draft: "icon-[tabler--file-text]",
  explore: "icon-[tabler--compass]",
  flag: "icon-[tabler--flag]",
  forums: "icon-[tabler--layout-grid]",
  go: "icon-[tabler--corner-down-right]",
  heart: "icon-[tabler--heart]",
  home: "icon-[tabler--home]",
  keyboard: "icon-[tabler--keyboard]",
  lab: "icon-[tabler--flask]",
  latest: "icon-[tabler--clock]",
  link: "icon-[tabler--link]",
  lock: "icon-[tabler--lock]",
  menu: "icon-[tabler--menu-2]",
  more: "icon-[tabler--dots]",
  move: "icon-[tabler--arrows-split]",
  mute: "icon-[tabler--volume-off]",
  next: "icon-[tabler--chevron-right]",
  notifications: "icon-[tabler--bell]",
  person: "icon-[tabler--user]",
  pin: "icon-[tabler--pin]",
  place: "icon-[tabler--map-pin]",
  plus: "icon-[tabler--plus]",
  prev: "icon-[tabler--chevron-left]",
  quote: "icon-[tabler--quote]",
  reply: "icon-[tabler--arrow-back-up]",
  repost: "icon-[tabler--repeat]",
  search: "icon-[tabler--search]",
  settings: "icon-[tabler--settings]",
  shield: "icon-[tabler--shield]",
  signIn: "icon-[tabler--login-2]",
  signOut: "icon-[tabler--logout]",
  sliders: "icon-[tabler--adjustments-horizontal]",
  threads: "icon-[tabler--messages]",
  tool: "icon-[tabler--tool]",
  trash: "icon-[tabler--trash]",
  unread: "icon-[tabler--book]",
  up: "icon-[tabler--arrow-up]",
  watching: "icon-[tabler--bell-filled]",
  write: "icon-[tabler--pencil]",
};

export type IconName = keyof typeof ICONS;

/** It has the size and the colour of the text around it. */
export function Icon({ name, className }: { name: IconName; className?: string }): ReactNode {
  return <span className={clsx(ICONS[name], "shrink-0", className)} />;
}

/** Dogear's logo: a page with its corner turned down. */
export function Mark({ className }: { className: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden className={className}>
      <path
        className="fill-current"
        d="M5 2h8.5L21 9.5V20a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2Z"
      />
      <path className="fill-paper/70" d="M13.5 2 21 9.5h-5.5a2 2 0 0 1-2-2Z" />
    </svg>
  );
}
