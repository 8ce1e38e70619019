import { and, eq, getTableColumns, lte, sql } from "drizzle-orm";
import { z } from "zod";
import { auditLog } from "@/db/schema/moderation";
import { DECISION_KINDS, NOTIFICATION_KINDS, notifications } from "@/db/schema/notifications";
import { canInspect } from "@/lib/access/posts";
import { accountSchema } from "@/lib/accounts/account";
import { presentVisibleAccounts } from "@/lib/accounts/relations/list-definitions";
import { signedIn, type Member, type Viewer } from "@/lib/accounts/viewer";
import { roomFor } from "@/lib/content/posts/answer-room";
import { loadPosts } from "@/lib/content/posts/load-posts";
import { presentBarePosts } from "@/lib/content/posts/present-posts";
import { barePostSchema } from "@/lib/content/posts/view";
import { hintAtBadges } from "@/lib/delivery/live/badges";
import { lockLists } from "@/lib/lists/lock-lists";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor, valuesOf, type Slot } from "@/lib/lists/page";
import { byId } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";
import { notificationsList, type Notification } from "./notify";
import { pathOf } from "./path";
import {
  isShown,
  KINDS_CAUSED_BY_POSTS,
  readerOf,
  relistNotifications,
  selectShownActors,
  shownCause,
} from "./shown";

const notificationSchema = z
  .object({
    id: z.string(),
    kind: z.enum(NOTIFICATION_KINDS),
    count: z.int().describe("How many times it has happened."),
    actors: z.array(accountSchema).describe("The latest few."),
    postId: z.string().nullable().describe("Where to start reading."),
    post: barePostSchema
      .nullable()
      .describe("The latest post that it is about, if you may see that."),
    reason: z.string().nullable().describe("A moderator's."),
    until: z.iso.datetime().nullable().describe("When a suspension ends."),
    path: z.string().describe("The page that it leads to."),
    updatedAt: z.iso.datetime(),
    isRead: z.boolean(),
  })
  .meta({ id: "Notification" });
export type NotificationView = z.output<typeof notificationSchema>;

export const ownNotifications = defineList({
  params: z.object({}),
  orders: ["newest", "oldest"],
  value: notificationSchema,
  open: (_params, _order, viewer: Viewer) => ({
    list: notificationsList(found(viewer.id, "account")),
    catchUp: () => relistNotifications(viewer),
  }),
  present: presentNotifications,
});

const isDecision = ({ kind }: Notification): boolean => DECISION_KINDS.some((it) => it === kind);

function postsOf(
  notification: Notification & { shownCause: Id | null },
): { first: Id; last: Id } | undefined {
  const { kind, subject, firstCause, lastCause } = notification;
  if (KINDS_CAUSED_BY_POSTS.includes(kind))
    return { first: firstCause, last: notification.shownCause ?? lastCause };
  const isAboutPost = kind === "like" || kind === "report" || isDecision(notification);
  return isAboutPost ? { first: subject, last: subject } : undefined;
}

/** The caller must have checked that the notifications are the viewer's. */
export async function presentNotifications(
  viewer: Viewer,
  ids: Id[],
): Promise<Slot<NotificationView>[]> {
  const reader = readerOf(viewer);
  const all = await db()
    .select({
      ...getTableColumns(notifications),
      shownActors: sql<Id[]>`array(${selectShownActors(...reader)})`,
      shownCause: shownCause(...reader),
    })
    .from(notifications)
    .where(and(isAnyOf(notifications.id, ids, "bigint"), isShown(...reader)));
  const actors = byId(
    valuesOf(
      await presentVisibleAccounts(
        viewer,
        all.flatMap((it) => it.shownActors),
      ),
    ),
  );
  const posts = byId(
    valuesOf(
      await presentBarePosts(
        viewer,
        all.flatMap((it) => (isDecision(it) ? [] : (postsOf(it)?.last ?? []))),
      ),
    ),
  );
  // A decision is about the viewer's own post, which may have been taken down.
  const decided = all.filter(isDecision).map(({ subject }) => subject);
  const own = await loadPosts(viewer, decided, { rule: canInspect, room: roomFor("inner") });
  const ownPosts = byId(own.map(({ post }) => post));
  const causes = all.map(({ lastCause }) => lastCause);
  const entries = byId(
    await db()
      .select()
      .from(auditLog)
      .where(isAnyOf(auditLog.id, causes, "bigint")),
  );

  const views = all.flatMap((notification): NotificationView[] => {
    const { id, kind, lastCause, updatedAt, isRead } = notification;
    const about = postsOf(notification);
    const post = (isDecision(notification) ? ownPosts : posts).get(about?.last ?? "") ?? null;
    const shown = notification.shownActors.flatMap((actor) => actors.get(actor) ?? []);
    const count = notification.count - (notification.actors.length - shown.length);
    const { reason = null, until = null } = entries.get(lastCause)?.details ?? {};
    const postId = about?.first ?? null;
    return [
      {
        id,
        kind,
        count,
        actors: shown,
        postId,
        post,
        reason,
        until,
        path: pathOf({ kind, postId, post }, signedIn(viewer)),
        updatedAt: updatedAt.toISOString(),
        isRead,
      },
    ];
  });
  return slotsFor(ids, views);
}

const selectUnreadCount = preparedSql<{ count: number }>(
  "unread_notifications",
  sql`select count(*)::int from ${notifications}
    where account_id = ${sql.placeholder("id")} and not is_read
      and ${isShown(opaqueParam("id", "bigint"), opaqueParam("role", "text"))}`,
);

export async function countUnreadNotifications({ id, role }: Member): Promise<number> {
  return (await selectUnreadCount({ id, role }))[0]?.count ?? 0;
}

/** A notification that changed after `upTo` has not been seen, and stays unread. */
export async function markNotificationsRead(member: Member, upTo: Date): Promise<void> {
  await transaction(async () => {
    await lockLists([notificationsList(member.id)]);
    await tx()
      .update(notifications)
      .set({ isRead: true })
      .where(
        and(
          eq(notifications.accountId, member.id),
          eq(notifications.isRead, false),
          lte(notifications.updatedAt, new Date(Math.max(upTo.getTime(), 0))),
        ),
      );
  });
  await hintAtBadges([member.id]);
}
