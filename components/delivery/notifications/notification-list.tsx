"use client";

import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import { useEffect, useState, type ReactNode } from "react";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import type { NotificationView } from "@/lib/delivery/notifications/read-notifications";
import { unpack } from "../../list/address";
import type { ItemKind } from "../../list/item-kind";
import { List, type ListProps } from "../../list/list";
import { useWhenRead } from "../../list/use-when-read";
import { Until } from "../../moderation/until";
import { api } from "../../platform/api/client";
import { Avatar } from "../../platform/ui/avatar";
import { Icon } from "../../platform/ui/icon";
import { Ago } from "../../platform/ui/ago";

const NOTIFICATIONS: ItemKind<NotificationView> = {
  noun: "notification",
  Item: Notification,
  Summary: Headline,
  isBrief: true,
};

interface NotificationListProps extends ListProps<NotificationView> {
  /** The time just before the server read the list. */
  readAt: string;
}

export function NotificationList({ readAt, ...props }: NotificationListProps): ReactNode {
  // Opening the top marks everything as read, including notifications that are hidden for now.
  const isAtTop = unpack(props.start).page.prev === null && props.start.address.order === "newest";
  useEffect(() => void (isAtTop && markRead(readAt)), [isAtTop, readAt]);
  return <List kind={NOTIFICATIONS} {...props} />;
}

let readUpTo = "";

/** Marks the notifications up to this time as read. If the request fails, they only stay unread for longer. */
function markRead(upTo: string): void {
  if (upTo <= readUpTo) return;
  readUpTo = upTo;
  api("PUT", "/me/notifications/read", { body: { upTo } }).catch(() => (readUpTo = ""));
}

function Headline({ value: { kind, count, actors } }: { value: NotificationView }): ReactNode {
  const [t, locale] = [useTranslations("notifications.about"), useLocale()];
  const names = new Intl.ListFormat(locale, { style: "narrow" }).format(
    actors.map(({ name }) => `\u2068${name}\u2069`),
  );
  return t(kind, { names, count, others: Math.max(count - actors.length, 0) });
}

function Notification({ value }: { value: NotificationView }): ReactNode {
  const t = useTranslations("notifications");
  const { path, post, reason, until, updatedAt } = value;
  const [actor] = value.actors;
  // A new notification stays highlighted for as long as the page is open.
  const [isNew] = useState(!value.isRead);
  useWhenRead(value.id, () => markRead(updatedAt), updatedAt);

  return (
    <a href={path} className="group relative block min-h-10 space-y-0.5 pl-13 wrap-anywhere">
      <span className="absolute top-0 left-0">
        {actor ? (
          <Avatar account={actor} />
        ) : (
          <span className="avatar text-muted">
            <Icon name="notifications" />
          </span>
        )}
      </span>
      <span className={clsx("block group-hover:underline", isNew && "font-semibold")}>
        {isNew && (
          <span
            role="img"
            aria-label={t("new")}
            className="mr-2 inline-block size-2 rounded-full bg-accent"
          />
        )}
        <Headline value={value} />
      </span>
      {post?.threadTitle && (
        <span dir="auto" className="block truncate text-sm font-semibold text-muted">
          {post.threadTitle}
        </span>
      )}
      {reason && <bdi className="block text-sm whitespace-pre-wrap">“{reason}”</bdi>}
      {until && (
        <span className="block text-sm">
          <Until time={until} />
        </span>
      )}
      {post && <bdi className="line-clamp-2 text-sm text-muted">{excerptOf(post.html)}</bdi>}
      <span className="block text-detail text-muted">
        <Ago value={updatedAt} />
      </span>
    </a>
  );
}
