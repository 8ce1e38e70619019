"use client";

import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { ForumView } from "@/lib/content/forums/view";
import { Ago } from "../../platform/ui/ago";
import { Avatar } from "../../platform/ui/avatar";
import { shortCount } from "../../platform/ui/formats";
import { Icon } from "../../platform/ui/icon";
import { useBadges } from "../../site/providers";
import { ForumDot } from "./forum-dot";
import { LinkRow } from "./link-row";
import { UnreadCount } from "./unread-count";

export function ForumRow({ forum }: { forum: ForumView }): ReactNode {
  const { slug, name, description, color, counts, lastPost } = forum;
  const [t, locale] = [useTranslations("kinds.thread"), useLocale()];
  const unread = new Map(Object.entries(useBadges()?.unreadByForum ?? {}));
  return (
    <LinkRow
      href={`/f/${slug}`}
      title={
        <>
          {name} {forum.isClosed && <ClosedMark />}
        </>
      }
      picture={
        <span className="flex size-9 shrink-0 items-center justify-center self-start rounded-[0.625rem] bg-paper *:size-3.5">
          <ForumDot {...{ slug, color }} />
        </span>
      }
      figures={
        <>
          <UnreadCount count={unread.get(slug)} />
          <span role="img" aria-label={t("count", { count: counts.threads })}>
            <Icon name="threads" className="text-base" />
            {shortCount(counts.threads, locale)}
          </span>
        </>
      }
    >
      {description && <p dir="auto">{description}</p>}
      {lastPost && (
        <p>
          <a
            href={`/p/${lastPost.id}`}
            rel="nofollow"
            className="mt-1 flex min-w-0 items-center gap-1.5 py-0.5"
          >
            <Avatar account={lastPost.author} className="text-[0.5rem]" />
            <bdi className="truncate font-medium text-ink">{lastPost.title}</bdi>
            <bdi className="min-w-8 shrink-[3] truncate">{lastPost.author.name}</bdi>
            <Ago value={lastPost.publishedAt} />
          </a>
        </p>
      )}
    </LinkRow>
  );
}

export function ClosedMark(): ReactNode {
  const label = useTranslations("forums")("closed");
  return (
    <span role="img" title={label} aria-label={label}>
      <Icon name="lock" className="align-[-0.125em] text-sm text-muted" />
    </span>
  );
}
