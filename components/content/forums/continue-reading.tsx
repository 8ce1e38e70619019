"use client";

import { clsx } from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { UnreadThread } from "@/lib/discovery/dog-ears/unread-threads";
import { pagesFor, resumeHref } from "./thread-row";

/** Cards for the threads that the member can go on reading. */
export function ContinueReading({ threads }: { threads: UnreadThread[] }): ReactNode {
  const t = useTranslations("forums");
  if (threads.length === 0) return null;
  return (
    <nav aria-label={t("continue")} className="bleed border-b border-line bg-paper pt-2.5">
      <a href="/unread" className="caption block w-fit py-1 hover:text-ink">
        {t("continue")}
      </a>
      <div className="bleed grid auto-cols-[minmax(12.5rem,calc((100%-1.25rem)/3))] grid-flow-col gap-2.5 overflow-x-auto pt-1 pb-4 [scrollbar-width:none]">
        {threads.map((thread) => (
          <Card key={thread.id} thread={thread} />
        ))}
      </div>
    </nav>
  );
}

function Card({ thread }: { thread: UnreadThread }): ReactNode {
  const t = useTranslations("forums");
  const { id, title, unread } = thread;
  const place = usePlaceText(thread);
  return (
    <a
      href={resumeHref(id, unread)}
      className="card dog-ear space-y-2 px-3.5 py-3 hover:border-muted"
    >
      <bdi className="block truncate pr-2 text-left text-sm font-semibold">{title}</bdi>
      <Progress thread={thread} />
      <span className="block text-detail text-muted">
        {pagesFor(unread.count) > 1 ? place : t("unread", { count: unread.count })}
      </span>
    </a>
  );
}

export function usePlaceText({ unread, counts }: UnreadThread): string {
  const t = useTranslations();
  const pages = pagesFor(counts.posts);
  if (pages === 1)
    return t("kinds.post.position", {
      position: String(unread.position),
      total: String(counts.posts),
    });
  return t("forums.place", { page: String(pagesFor(unread.position)), pages: String(pages) });
}

export function Progress({
  thread,
  className,
}: {
  thread: UnreadThread;
  className?: string;
}): ReactNode {
  const share = (thread.unread.position - 1) / thread.counts.posts;
  return (
    <span className={clsx("block h-1 rounded-full bg-wash", className)}>
      <span
        style={{ width: `${Math.round(share * 100)}%` }}
        className="block h-full min-w-1 rounded-full bg-accent"
      />
    </span>
  );
}
