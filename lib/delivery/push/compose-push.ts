// What a push says. It is written just before it is sent, from what the member may see at that moment.
import type { Member } from "@/lib/accounts/viewer";
import { escapeText, excerptOf } from "@/lib/content/markdown/excerpt";
import { presentMessages } from "@/lib/delivery/messages/read-messages";
import { findLastUnread } from "@/lib/delivery/messages/reading";
import { getChoices } from "@/lib/delivery/notifications/choices";
import { headlineOf } from "@/lib/delivery/notifications/headline";
import { presentNotifications } from "@/lib/delivery/notifications/read-notifications";
import { valueOf } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import type { Locale } from "@/lib/platform/requests/locale";
import { WORDS } from "@/lib/site/mail/words";
import type { PushPayload } from "./payload";
import type { Subject } from "./queue-pushes";

/** Gives undefined if the item has been read, removed or hidden since the push was queued. */
type Compose = (member: Member, item: Id, locale: Locale) => Promise<PushPayload | undefined>;

const ofNotification: Compose = async (member, id, locale) => {
  const notification = valueOf((await presentNotifications(member, [id]))[0]);
  if (!notification || notification.isRead) return undefined;
  const { kind, reason, post, path, updatedAt } = notification;
  if ((await getChoices(member)).off.some((off) => off === kind)) return undefined;
  return {
    title: headlineOf(notification, locale),
    body: excerptOf([reason && escapeText(reason), post?.html].filter(Boolean).join(" · ")),
    path,
    tag: `notification-${id}`,
    renotify: false,
    lang: locale,
    timestamp: Date.parse(updatedAt),
  };
};

const ofConversation: Compose = async (member, id, locale) => {
  const last = await findLastUnread(member, id);
  const message = last && valueOf((await presentMessages(member, [last]))[0]);
  if (!message) return undefined;
  return {
    title: WORDS[locale].message(`@${message.author.handle}`),
    body: excerptOf(message.html),
    path: `/messages/${id}`,
    tag: `conversation-${id}`,
    renotify: true,
    lang: locale,
    timestamp: Date.parse(message.publishedAt),
  };
};

export const COMPOSERS: Record<Subject, Compose> = {
  notification: ofNotification,
  conversation: ofConversation,
};
