import { sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { mutesAndBlocks } from "@/db/schema/follows";
import { notificationChoices, notifications, sentNotifications } from "@/db/schema/notifications";
import { isOutsideAudienceSql } from "@/lib/access/audiences";
import { hintAtBadges } from "@/lib/delivery/live/badges";
import { hintsAt, sendHints } from "@/lib/delivery/live/hints";
import { pushNotifications } from "@/lib/delivery/push/queue-pushes";
import { changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import { tableContent } from "@/lib/lists/check/table-content";
import { namedList, type List, type Entry } from "@/lib/lists/list";
import { chunks, groupBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { newId } from "@/lib/platform/ids/new-id";
import { db, rows, transaction, tx, unnestRows } from "@/lib/platform/postgres/database";
import { findMutedNotices } from "./muted-notices";
import { remind } from "./reminders";

export type Notification = typeof notifications.$inferSelect;

/** One thing to tell one account. A moderator's decision names no actor. */
export type Notice = Pick<Notification, "accountId" | "kind" | "subject"> & {
  cause: Id;
  actor: Id | null;
};

export const NOTICES_PER_TRANSACTION = 1000;
const ACTORS_KEPT = 3;

export const notificationsList = (account: Id): List => namedList(`notifications:${account}`);

export function entryOf({ id, accountId, updatedAt }: Notification): Entry {
  return { list: notificationsList(accountId), key: makeKey(updatedAt.getTime(), id) };
}

/** `notices` must be sorted oldest first. */
export async function notify(notices: Notice[]): Promise<void> {
  for (const batch of chunks(notices, NOTICES_PER_TRANSACTION))
    await deliver(await keepWanted(batch), keepUnsent);
}

/** Drops the notices that have been delivered before, and remembers the rest. */
type Sieve = (notices: Notice[]) => Promise<Notice[]>;

export async function deliver(wanted: Notice[], keepNew: Sieve): Promise<void> {
  if (wanted.length === 0) return;
  const written = await transaction(async () => {
    // Locking an account's notification list locks all its notifications.
    await lockLists(wanted.map(({ accountId }) => notificationsList(accountId)));
    return write(await keepNew(wanted));
  });
  await sendHints(hintsAt(written.map((it) => ({ list: entryOf(it).list, id: it.id }))));
  const recipients = written.map(({ accountId }) => accountId);
  await hintAtBadges(recipients);
  await remind(recipients);
  await pushNotifications(written);
}

const tableOf = (notices: Notice[]): ReturnType<typeof unnestRows> =>
  unnestRows(notices, {
    at: ["bigint", (_, at) => at],
    recipient: ["bigint", (it) => it.accountId],
    kind: ["text", (it) => it.kind],
    subject: ["bigint", (it) => it.subject],
    cause: ["bigint", (it) => it.cause],
    actor: ["bigint", (it) => it.actor],
  });

/**
 * Drops notices of the recipient's own actions, of kinds that they turned off, across a mute or a block,
 * and of posts that are not for them or that have a word that they muted.
 */
export async function keepWanted(notices: Notice[]): Promise<Notice[]> {
  if (notices.length === 0) return [];
  const wanted = await rows<{ at: number; mutesWords: boolean }>(sql`
    select at::int, (select muted_words <> '{}' from ${accounts} where id = recipient) as "mutesWords"
    from ${tableOf(notices)}
    where recipient is distinct from actor
      and exists (select from ${accounts} where id = recipient and deleted_at is null)
      and not exists (select from ${notificationChoices} where account_id = recipient and given.kind = any("off"))
      and not exists (select from ${mutesAndBlocks} where account_id = recipient and target_id = actor)
      and not exists (select from ${mutesAndBlocks} where account_id = actor and target_id = recipient and shuns.kind = 'blocks')
      and not ${isOutsideAudienceSql(sql`given.recipient`, sql`given.subject`, sql`given.cause`)}
    order by at`);
  const muted = await findMutedNotices(
    wanted.flatMap(({ at, mutesWords }) => (mutesWords && notices[at]) || []),
  );
  return wanted.flatMap(({ at }) => notices[at] ?? []).filter((notice) => !muted.has(notice));
}

async function keepUnsent(notices: Notice[]): Promise<Notice[]> {
  const unsent = await rows<{ at: number }>(sql`
    with wanted as (select * from ${tableOf(notices)}), fresh as (
      insert into ${sentNotifications} (account_id, kind, subject, cause) select recipient, kind, subject, cause from wanted
      on conflict do nothing returning account_id as recipient, kind, subject, cause)
    select min(at)::int as at from wanted join fresh using (recipient, kind, subject, cause)
    group by recipient, kind, subject, cause order by 1`);
  return unsent.flatMap(({ at }) => notices[at] ?? []);
}

/** `isNew` is false for a notification that was already unread, and has grown. */
async function write(fresh: Notice[]): Promise<(Notification & { isNew: boolean })[]> {
  if (fresh.length === 0) return [];

  const groups = groupBy(
    fresh,
    ({ accountId, kind, subject }) => `${accountId} ${kind} ${subject}`,
  );
  const offered = [...groups.values()].flatMap(groupOf);
  const written = await tx()
    .insert(notifications)
    .values(offered)
    .onConflictDoUpdate({
      target: [notifications.accountId, notifications.kind, notifications.subject],
      targetWhere: sql`not is_read`,
      set: {
        count: sql`notifications.count + excluded.count`,
        actors: sql`(excluded.actors || array(
          select actor from unnest(notifications.actors) as actor where actor <> all(excluded.actors)))[:${ACTORS_KEPT}]`,
        lastCause: sql`excluded.last_cause`,
        updatedAt: sql`excluded.updated_at`,
        isHidden: false,
      },
    })
    .returning();
  await changeLockedLists({ remove: written.map(entryOf), add: written.map(entryOf) });
  const newIds = new Set(offered.map(({ id }) => id));
  return written.map((it) => ({ ...it, isNew: newIds.has(it.id) }));
}

function groupOf(notices: Notice[]): (typeof notifications.$inferInsert)[] {
  const [first, last] = [notices[0], notices.at(-1)];
  if (!first || !last) return [];
  const { accountId, kind, subject } = first;
  const actors = [...new Set(notices.toReversed().flatMap(({ actor }) => actor ?? []))].slice(
    0,
    ACTORS_KEPT,
  );
  const causes = { count: notices.length, firstCause: first.cause, lastCause: last.cause };
  return [{ id: newId(), accountId, kind, subject, actors, ...causes, updatedAt: new Date() }];
}

export const notificationContent = tableContent({
  kinds: ["notifications"],
  id: notifications.id,
  select: () => db().select().from(notifications),
  entriesOf: (notification) => (notification.isHidden ? [] : [entryOf(notification)]),
});
