// Whether an account is shown one of its notifications. The badge, the list, mail and pushes all use this rule.
// Each piece of SQL is about a row of `notifications`. `reader` and `role` are its account's id and role.
import { and, eq, sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { notifications } from "@/db/schema/notifications";
import { posts } from "@/db/schema/posts";
import { purges } from "@/db/schema/purges";
import { isOutsideAudienceSql } from "@/lib/access/audiences";
import { isPublishedSql } from "@/lib/access/sql";
import { isHiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { entryOf, notificationsList } from "./notify";

export const KINDS_CAUSED_BY_POSTS = ["reply", "mention", "thread"];
/** A notification of many posts names its first and its last. If both are gone, this many between them are tried. */
const POSTS_TRIED = 20;

const isCausedByPosts = sql`notifications.kind in (${sql.raw(KINDS_CAUSED_BY_POSTS.map((kind) => `'${kind}'`).join())})`;

/** Selects the actors that are not deleted, hidden or purged. A purge does not cover what came after it was lifted. */
export const selectShownActors = (reader: SQL, role: SQL): SQL => sql`
  select actor.id::text from unnest(notifications.actors) as named (id),
    lateral (select * from ${accounts} where accounts.id = named.id offset 0) as actor
  where actor.deleted_at is null and not ${isHiddenFrom(reader, role, sql`actor.id`)}
    and (select actor.status = 'suspended' or purged_at >= notifications.updated_at
      from ${purges} where purges.account_id = actor.id) is not true`;

/** The latest of the posts that caused the notification, of those that its account may see. Otherwise null. */
export function shownCause(reader: SQL, role: SQL): SQL<Id | null> {
  const between = (kind: string, column: string): SQL => sql`(
    select id from ${posts} as other
    where notifications.count > 2 and notifications.kind = ${sql.raw(`'${kind}'`)}
      and other.${sql.raw(column)} = notifications.subject and other.author_id <> notifications.account_id
      and other.id between notifications.first_cause and notifications.last_cause and ${isPublishedSql("other")}
    order by other.id desc limit ${sql.raw(String(POSTS_TRIED))})`;
  return sql`(
    select posts.id::text from (
      select notifications.last_cause union all ${between("reply", "parent_id")}
      union all ${between("thread", "thread_id")} union all select notifications.first_cause
    ) as cause (id), lateral (select * from ${posts} where posts.id = cause.id offset 0) as posts
    where ${isCausedByPosts} and ${isPublishedSql()} and not ${isHiddenFrom(reader, role, sql`posts.author_id`)}
    limit 1)`;
}

const isOutsideAudience = isOutsideAudienceSql(
  sql`notifications.account_id`,
  sql`notifications.subject`,
  sql`notifications.first_cause`,
  sql`notifications.last_cause`,
);

export const isShown = (reader: SQL, role: SQL): SQL => sql`(
  (notifications.actors = '{}' or exists (${selectShownActors(reader, role)}))
  and (not ${isCausedByPosts} or ${shownCause(reader, role)} is not null)
  and not ${isOutsideAudience})`;

export const readerOf = ({ id, role }: Viewer): [reader: SQL, role: SQL] => [
  sql`${id}::bigint`,
  sql`${role}::text`,
];

/** Takes what is not shown out of the viewer's list, and puts back what is shown again, as after an undo. */
export async function relistNotifications(viewer: Viewer): Promise<void> {
  const account = found(viewer.id, "account");
  const isMisplaced = and(
    eq(notifications.accountId, account),
    sql`notifications.is_hidden = ${isShown(...readerOf(viewer))}`,
  );
  if ((await db().$count(notifications, isMisplaced)) === 0) return;

  await transaction(async () => {
    await lockLists([notificationsList(account)]);
    const moved = await tx()
      .update(notifications)
      .set({ isHidden: sql`not is_hidden` })
      .where(isMisplaced)
      .returning();
    await changeLockedLists({
      remove: moved.filter((it) => it.isHidden).map(entryOf),
      add: moved.filter((it) => !it.isHidden).map(entryOf),
    });
  });
}
