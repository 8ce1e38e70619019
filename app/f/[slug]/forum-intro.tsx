import { getFormatter, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentViewer } from "@/app/_lib/request";
import { ForumDot } from "@/components/content/forums/forum-dot";
import { ClosedMark } from "@/components/content/forums/forum-row";
import { buttonStyle } from "@/components/platform/ui/button";
import { Icon } from "@/components/platform/ui/icon";
import { canWrite, isAdmin } from "@/lib/access/roles";
import { subforumsOf } from "@/lib/content/forums/present-forums";
import type { ForumView } from "@/lib/content/forums/view";

/** What a forum is for, who reads and moderates it, and its subforums. */
export async function ForumIntro({ forum }: { forum: ForumView }): Promise<ReactNode> {
  const [t, format, viewer] = [
    await getTranslations("forums"),
    await getFormatter(),
    await currentViewer(),
  ];
  const { id, slug, description, color, isClosed, moderators } = forum;
  const subforums = forum.parent ? [] : await subforumsOf(viewer, id);
  const people = moderators.map(({ handle, name }) => (
    <a key={handle} href={`/u/${handle}`} className="font-medium text-ink hover:underline">
      <bdi>{name}</bdi>
    </a>
  ));
  const notes = [
    isClosed && (
      <>
        <Icon name="lock" className="align-[-0.125em]" /> {t("closedText")}
      </>
    ),
    canWrite(viewer) && !forum.mayStart && t("cannotStart"),
    people.length > 0 && t.rich("moderatedBy", { names: () => format.list(people) }),
    isAdmin(viewer) && (
      <a href={`/admin/forums/${slug}`} className="text-accent underline">
        {t("settings")}
      </a>
    ),
  ].filter(Boolean);
  return (
    <>
      {description && (
        <p dir="auto" className="pt-3.5 text-sm text-muted wrap-anywhere">
          <ForumDot {...{ slug, color }} /> {description}
        </p>
      )}
      {notes.length > 0 && (
        <p className="flex flex-wrap gap-x-4 gap-y-1 pt-2 text-detail text-muted wrap-anywhere first:pt-3.5">
          {notes.map((note, at) => (
            <span key={at}>{note}</span>
          ))}
        </p>
      )}
      {subforums.length > 0 && (
        <nav aria-label={t("subforums")} className="flex flex-wrap gap-2 pt-3">
          {subforums.map((it) => (
            <a
              key={it.id}
              href={`/f/${it.slug}`}
              className={`${buttonStyle("outline")} max-w-full`}
            >
              <ForumDot slug={it.slug} color={it.color} />
              <bdi className="truncate">{it.name}</bdi>
              {it.isClosed && <ClosedMark />}
              <span className="font-normal text-muted">{format.number(it.counts.threads)}</span>
            </a>
          ))}
        </nav>
      )}
    </>
  );
}
