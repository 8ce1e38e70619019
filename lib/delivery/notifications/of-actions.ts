// Notifications of likes, follows and moderators' decisions.
import { auditLog } from "@/db/schema/moderation";
import { ACCOUNT_KINDS, DECISION_KINDS, REQUEST_KINDS } from "@/db/schema/notifications";
import type { MergeListener } from "@/lib/content/counters/merge";
import { findPosts } from "@/lib/content/posts/post";
import { byId } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import type { Consumer } from "@/lib/platform/jobs/events";
import { enqueue, type Job } from "@/lib/platform/jobs/job";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { notify, type Notice } from "./notify";

/** A like that is older than this came from an import, and notifies nobody. */
export const MAX_LIKE_AGE_MS = 60_000;

export const deliverNotices: Job<{ notices: Notice[] }> = {
  name: "deliver_notices",
  run: ({ notices }) => notify(notices),
};

export const noticeLikes: MergeListener = async (changes) => {
  const likes = changes.filter(
    ({ counter, delta, dated, queuedAt }) =>
      counter === "likes" && delta > 0 && queuedAt.getTime() - dated.getTime() < MAX_LIKE_AGE_MS,
  );
  const liked = byId(likes.length > 0 ? await findPosts(likes.map(({ item }) => item)) : []);
  const notices = likes.flatMap(({ item, actor }): Notice[] => {
    const accountId = liked.get(item)?.authorId;
    return actor && accountId && actor !== accountId
      ? [{ accountId, kind: "like", subject: item, cause: actor, actor }]
      : [];
  });
  if (notices.length > 0) await enqueue(deliverNotices, { notices });
};

export function noticeFollow(
  kind: "follow" | (typeof REQUEST_KINDS)[number],
  actor: Id,
  recipient: Id,
): Promise<void> {
  const notice: Notice = { accountId: recipient, kind, subject: recipient, cause: actor, actor };
  return enqueue(deliverNotices, { notices: [notice] });
}

/** Tells these accounts of something that names no actor, if the transaction commits. */
export function noticeOnce(recipients: Id[], kind: Notice["kind"], subject: Id): Promise<void> {
  const cause = newId();
  const notices = recipients.map((accountId) => ({ accountId, kind, subject, cause, actor: null }));
  return enqueue(deliverNotices, { notices });
}

/** Of a decision about a whole thread, only its starter is told. */
const AS_OF_OPENING_POST: Record<string, Notice["kind"]> = {
  take_down_thread: "take_down",
  restore_thread: "reinstate",
};

export const notifyOfDecisions: Consumer = {
  name: "notify_of_decisions",
  events: ["deed.logged"],
  async run({ ids }) {
    const entries = await db()
      .select()
      .from(auditLog)
      .where(isAnyOf(auditLog.id, ids, "bigint"))
      .orderBy(auditLog.id);
    await notify(
      entries.flatMap(({ id, action, actorId, accountId, postId, details }): Notice[] => {
        // The entry is the subject, so that two warnings do not share one notification.
        const ofAccount = ACCOUNT_KINDS.find((name) => name === action);
        if (ofAccount && accountId)
          return [{ accountId, kind: ofAccount, subject: id, cause: id, actor: null }];

        const kind = AS_OF_OPENING_POST[action] ?? DECISION_KINDS.find((name) => name === action);
        // The classifier approves nearly every post, and an author is not told of a report that came to nothing.
        const isRoutine =
          action === "approve" && (actorId === null || details.review === "second_look");
        if (!kind || !accountId || !postId || isRoutine || actorId === accountId) return [];
        return [{ accountId, kind, subject: postId, cause: id, actor: null }];
      }),
    );
  },
};
