import type { ReactNode } from "react";

/** Each is drawn by `app/styles/icons.css`. */
export type IconName =
  | "back"
  | "ban"
  | "bold"
  | "bookmark"
  | "bookmarks"
  | "calendar"
  | "check"
  | "close"
  | "code"
  | "comment"
  | "conversations"
  | "down"
  | "draft"
  | "emoji"
  | "explore"
  | "flag"
  | "forums"
  | "go"
  | "heart"
  | "home"
  | "italic"
  | "keyboard"
  | "lab"
  | "latest"
  | "link"
  | "list"
  | "lock"
  | "menu"
  | "more"
  | "move"
  | "mute"
  | "next"
  | "notifications"
  | "person"
  | "pin"
  | "place"
  | "plus"
  | "poll"
  | "prev"
  | "quote"
  | "reply"
  | "repost"
  | "search"
  | "select"
  | "settings"
  | "shield"
  | "signIn"
  | "signOut"
  | "sliders"
  | "tag"
  | "threads"
  | "tool"
  | "trash"
  | "unread"
  | "up"
  | "warning"
  | "watching"
  | "write";

/** It has the size and the colour of the text around it. */
export function Icon({ name, className }: { name: IconName; className?: string }): ReactNode {
  return <span data-icon={name} className={className} />;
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
