import { eq, sql } from "drizzle-orm";
import { reminders } from "@/db/schema/notifications";
import { getMember } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { excerptOf } from "@/lib/content/markdown/excerpt";
import { countUnreadConversations } from "@/lib/delivery/messages/reading";
import { valuesOf } from "@/lib/lists/page";
import type { Postponed, SlowJob } from "@/lib/platform/jobs/slow-job";
import { HOURS_BETWEEN_REMINDERS } from "@/lib/platform/limits";
import { db, rows } from "@/lib/platform/postgres/database";
import { processState, runtime } from "@/lib/platform/process/runtime";
import type { Locale } from "@/lib/platform/requests/locale";
import { HOUR_MS, MINUTE_MS } from "@/lib/platform/time";
import type { MailFailure } from "@/lib/site/mail/failures";
import { canSendMail, sendMail, type Mail } from "@/lib/site/mail/send-mail";
import { WORDS } from "@/lib/site/mail/words";
import { site } from "@/lib/site/site";
import { unsubscribeKeyOf } from "./choices";
import { headlineOf } from "./headline";
import {
  countUnreadNotifications,
  ownNotifications,
  type NotificationView,
} from "./read-notifications";
import { mailable, SEND_REMINDER } from "./reminders";

const NOTIFICATIONS_NAMED = 10;
/** A server that refuses this many in a row, as at its daily limit, is left alone for a minute. */
const MAX_REFUSALS = 10;
const RETRY_MS = 30 * MINUTE_MS;

const refusals = processState("reminders.refusals", () => ({ inARow: 0 }));

/** A reminder that cannot be sent is kept, unless its mailbox is bad. */
export const sendReminder: SlowJob = {
  ...SEND_REMINDER,
  atOnce: 1,
  pausedLanes: () => Promise.resolve(canSendMail() ? [] : [SEND_REMINDER.name]),
  async run(accountId) {
    const [last] = await db().select().from(reminders).where(eq(reminders.accountId, accountId));
    const since = last?.sentAt ?? new Date(0);
    const earliest = new Date(since.getTime() + HOURS_BETWEEN_REMINDERS * HOUR_MS);
    const sentAt = new Date();
    if (sentAt < earliest) return { runAt: earliest };

    const [to] = await rows<{ handle: string; email: string; locale: Locale }>(sql`
      select handle, email, locale from ${mailable} where accounts.id = ${accountId}`);
    const member = to && (await getMember(to.handle));
    const mail = member && (await compose(member, to.locale, since));
    const outcome = mail && (await sendMail({ ...mail, to: to.email }));
    if (!outcome || outcome === "bad_mailbox") return "done";
    if (outcome !== "sent") return postponeAfter(outcome);

    refusals().inARow = 0;
    const insert = db().insert(reminders).values({ accountId, sentAt });
    await insert.onConflictDoUpdate({ target: reminders.accountId, set: { sentAt } });
    return "done";
  },
};

function postponeAfter(failure: MailFailure): Postponed {
  const needsRest = failure === "server_down" || ++refusals().inARow % MAX_REFUSALS === 0;
  return { runAt: new Date(Date.now() + RETRY_MS), restMs: needsRest ? MINUTE_MS : 0 };
}

/** The mail covers what came after `since`. It never quotes a private message. */
async function compose(
  member: Member,
  locale: Locale,
  since: Date,
): Promise<Omit<Mail, "to"> | undefined> {
  const { page } = await ownNotifications.read(member, { limit: String(NOTIFICATIONS_NAMED) });
  const fresh = valuesOf(page.items).filter((it) => !it.isRead && new Date(it.updatedAt) > since);
  const conversations = await countUnreadConversations(member, since);
  if (fresh.length === 0 && conversations === 0) return undefined;

  const [words, { url }] = [WORDS[locale], runtime().config];
  const unread = await countUnreadNotifications(member);
  const key = unsubscribeKeyOf(member.id);
  const paragraphs = [
    conversations > 0 && `${words.conversations(conversations)}\n${url}/messages`,
    ...fresh.map((notification) => describe(notification, locale)),
    unread > Math.max(fresh.length, 1) && `${words.more(unread)}\n${url}/notifications`,
    `-- \n${words.unsubscribe}\n${url}/unsubscribe/${key}`,
  ];
  return {
    subject: words.unread((await site.read()).name),
    text: paragraphs.filter(Boolean).join("\n\n"),
    unsubscribeUrl: `${url}/api/v1/unsubscribe/${key}`,
  };
}

function describe(notification: NotificationView, locale: Locale): string {
  const { post, postId, path, reason, until } = notification;
  const quoted = [reason?.replaceAll(/\s+/g, " "), post && excerptOf(post.html)];
  const lines = [
    headlineOf(notification, locale),
    ...quoted.map((text) => text && `> ${text}`),
    until && WORDS[locale].until(`${until.slice(0, 16).replace("T", " ")} UTC`),
    runtime().config.url + (postId && !post ? "/notifications" : path),
  ];
  return lines.filter(Boolean).join("\n");
}
