import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Part } from "@/lib/site/parts";
import { ForumDot } from "../../content/forums/forum-dot";
import { Icon } from "../../platform/ui/icon";
import { useBadges, useSite } from "../providers";
import { SiteMark } from "./site-mark";
import { WriteButton } from "./write";

const MAX_COUNT = 99;

/** Each has a label under `sections` in the translations, and an icon of the same name. */
const PATHS = {
  home: "/",
  threads: "/threads",
  unread: "/unread",
  forums: "/forums",
  latest: "/latest",
  explore: "/trending",
  search: "/search",
  notifications: "/notifications",
  conversations: "/messages",
  bookmarks: "/bookmarks",
};
type Section = keyof typeof PATHS;

const PART_OF: Partial<Record<Section, Part>> = {
  home: "timeline",
  latest: "timeline",
  threads: "forum",
  unread: "forum",
  forums: "forum",
};

/** A phone shows five sections. A full rail lists the forums themselves. */
const FOR_MEMBERS: [Section, hidden?: string][] = [
  ["home"],
  ["threads"],
  ["unread", "max-md:hidden"],
  ["forums", "max-md:hidden xl:hidden"],
  ["explore"],
  ["notifications"],
  ["conversations"],
  ["bookmarks", "max-md:hidden"],
];
const FOR_VISITORS: typeof FOR_MEMBERS = [
  ["threads"],
  ["forums"],
  ["latest"],
  ["explore"],
  ["search", "md:hidden"],
];

export interface RailProps {
  /** The section that the page belongs to. */
  section?: Section;
  /** The slug of the forum that the page belongs to. */
  forum?: string;
}

/** The site's sections and forums. On a phone it is the bottom navigation. */
export function Rail({ section, forum }: RailProps): ReactNode {
  const t = useTranslations();
  const { name: siteName, logo, off, home, viewer, forums, isDemo } = useSite();
  const badges = useBadges();
  const counts: Partial<Record<Section, number>> = badges ?? {};
  const unreadIn = new Map(Object.entries(badges?.unreadByForum ?? {}));

  return (
    <nav aria-label={t("sections.label")} className="rail">
      <a href="/" aria-label={siteName} className="brand">
        {logo && <img src={logo} alt="" className="brand-logo" />}
        <SiteMark />
        <span className="brand-name">{siteName}</span>
        {isDemo && <span className="badge mt-1 max-xl:hidden">{t("site.generated")}</span>}
      </a>
      {(viewer.id === null ? FOR_VISITORS : FOR_MEMBERS).map(([name, hidden]) => {
        if (off.some((part) => part === PART_OF[name])) return null;
        const [label, count = 0] = [t(`sections.${name}`), counts[name]];
        return (
          <a
            key={name}
            href={name === "home" ? home : PATHS[name]}
            title={label}
            aria-label={count > 0 ? t("sections.withUnread", { label, count }) : undefined}
            aria-current={name === section ? "page" : undefined}
            className={clsx("destination", hidden)}
          >
            <Icon name={name} />
            <span>{label}</span>
            {count > 0 && <b className="count">{count > MAX_COUNT ? `${MAX_COUNT}+` : count}</b>}
            {name === "threads" && unreadIn.size > 0 && (
              <b className="count size-2.5 min-w-0 px-0 md:hidden" />
            )}
          </a>
        );
      })}
      <WriteButton />
      <div hidden={off.includes("forum")} className="mt-3 max-xl:hidden">
        <a href={PATHS.forums} className="caption mx-2.5 mb-1 block w-fit py-1 hover:text-ink">
          {t("sections.forums")}
        </a>
        {forums.map(({ slug, name, section, isSubforum, isClosed }) => (
          <a
            key={slug}
            href={`/f/${slug}`}
            aria-current={slug === forum ? "true" : undefined}
            data-section={section}
            className={clsx("destination", isSubforum && "ml-4")}
          >
            <ForumDot slug={slug} />
            <span>{name}</span>
            {isClosed && <Icon name="lock" className="forum-lock" />}
            {unreadIn.has(slug) && (
              <small className="ml-auto text-detail text-muted">{unreadIn.get(slug)}</small>
            )}
          </a>
        ))}
      </div>
    </nav>
  );
}
