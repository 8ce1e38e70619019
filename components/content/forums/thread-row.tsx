import { useLocale, useTranslations } from "next-intl";
import { Fragment, type ReactNode } from "react";
import type { ThreadView } from "@/lib/content/forums/view";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { useList } from "../../list/context";
import { Avatar } from "../../platform/ui/avatar";
import { shortCount } from "../../platform/ui/formats";
import { Icon } from "../../platform/ui/icon";
import { Ago } from "../../platform/ui/ago";
import { ForumDot } from "./forum-dot";
import { LinkRow } from "./link-row";
import { UnreadCount } from "./unread-count";

/** Where a reader goes on in a thread. `position` counts from 1. */
export interface UnreadPart {
  count: number;
  first: string;
  position?: number;
}

export const pagesFor = (posts: number): number => Math.ceil(posts / DEFAULT_PAGE_SIZE);

export function resumeHref(id: string, unread: UnreadPart | undefined): string {
  return unread ? `/t/${id}?around=${unread.first}&resume=1` : `/t/${id}`;
}

interface ThreadRowProps {
  thread: ThreadView;
  /** Undefined if the reader has never opened the thread. */
  reading: UnreadPart | "read" | undefined;
  /** Replaces the links to pages. */
  children?: ReactNode;
}

export function ThreadRow({ thread, reading, children }: ThreadRowProps): ReactNode {
  const [t, locale] = [useTranslations(), useLocale()];
  const { id, title, forum, lastPost, counts } = thread;
  const isInForum = useList().address.path === `/f/${forum}`;
  const unread = reading === "read" ? undefined : reading;
  const when = <Ago value={thread.lastPostAt} />;
  return (
    <LinkRow
      href={resumeHref(id, unread)}
      title={title}
      picture={<Avatar account={lastPost?.author ?? thread.author} className="text-[0.9rem]" />}
      isQuiet={reading === "read"}
      figures={
        <>
          <UnreadCount count={unread?.count} />
          <span role="img" aria-label={t("kinds.post.count", { count: counts.posts })}>
            <Icon name="comment" className="text-base" />
            {shortCount(counts.posts, locale)}
          </span>
        </>
      }
    >
      <p>
        {thread.pinned && <Flag icon="pin" label={t("forums.pinned")} />}
        {thread.locked && <Flag icon="lock" label={t("forums.locked")} />}
        {thread.answerId && <span className="badge solved">{t("forums.answer.answered")}</span>}
        {!isInForum && (
          <a href={`/f/${forum}`} className="mr-1.5">
            <ForumDot slug={forum} /> <bdi>{thread.forumName}</bdi>
          </a>
        )}
        {lastPost ? (
          <a href={`/p/${lastPost.id}`} rel="nofollow">
            {t.rich(lastPost.id === id ? "forums.started" : "forums.replied", {
              name: lastPost.author.name,
              bdi: (name) => <bdi>{name}</bdi>,
            })}{" "}
            {when}
          </a>
        ) : (
          when
        )}
        {children ?? <PageLinks id={id} pages={pagesFor(counts.posts)} />}
      </p>
    </LinkRow>
  );
}

function Flag({ icon, label }: { icon: "pin" | "lock"; label: string }): ReactNode {
  return (
    <span role="img" title={label} aria-label={label} className="flex">
      <Icon name={icon} className="text-sm" />
    </span>
  );
}

function PageLinks({ id, pages }: { id: string; pages: number }): ReactNode {
  const t = useTranslations("list");
  if (pages < 2) return null;
  return (
    <span className="page-links">
      {[...new Set([1, 2, pages])].map((page) => (
        <Fragment key={page}>
          {page > 3 && "…"}
          <a
            href={page > 1 ? `/t/${id}?page=${page}` : `/t/${id}`}
            aria-label={t("page", { page: String(page) })}
          >
            {page}
          </a>
        </Fragment>
      ))}
    </span>
  );
}
