// Records notify nobody, so the demo member's notifications are made here.
import { eq } from "drizzle-orm";
import { notifications } from "@/db/schema/notifications";
import { getMember } from "@/lib/accounts/find-account";
import {
  entryOf,
  notificationsList,
  notify,
  type Notice,
} from "@/lib/delivery/notifications/notify";
import { replaceEntries } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import type { Id } from "@/lib/platform/ids/id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { isReaction, type SiteRecord } from "@/lib/transfer/records/record";
import { NOTIFICATIONS, type ScriptedNotification } from "./script/member";
import { FOLLOWERS } from "./social";
import type { PostOf } from "./write-demo";

export interface Filled {
  records: SiteRecord[];
  postOf: PostOf;
  now: number;
}

interface Dated {
  subject: Id;
  causes: Pick<Notice, "cause" | "actor">[];
  updatedAt: Date;
}

export async function notifyMember(accountId: Id, filled: Filled): Promise<void> {
  for (const scripted of NOTIFICATIONS) {
    const { kind, isRead = false } = scripted;
    const { subject, causes, updatedAt } = await describe(scripted, accountId, filled);
    await notify(causes.map((it) => ({ ...it, accountId, kind, subject })));

    // `notify` dates a notification now.
    await transaction(async () => {
      await lockLists([notificationsList(accountId)]);
      const own = await tx()
        .select()
        .from(notifications)
        .where(eq(notifications.accountId, accountId));
      for (const made of own.filter((it) => it.kind === kind && it.subject === subject)) {
        await tx()
          .update(notifications)
          .set({ updatedAt, isRead })
          .where(eq(notifications.id, made.id));
        await replaceEntries([entryOf(made)], [entryOf({ ...made, updatedAt })]);
      }
    });
  }
}

async function describe(
  scripted: ScriptedNotification,
  member: Id,
  { records, postOf, now }: Filled,
): Promise<Dated> {
  if ("posts" in scripted) {
    const posts = scripted.posts.map(postOf);
    return {
      subject: postOf(scripted.subject).id,
      causes: posts.map(({ id, authorId }) => ({ cause: id, actor: authorId })),
      updatedAt: new Date(Math.max(...posts.map(({ publishedAt }) => publishedAt.getTime()))),
    };
  }
  const isLike = scripted.kind === "like";
  const handles = isLike
    ? records.filter(isReaction).flatMap((it) => (it.post === scripted.subject ? it.account : []))
    : FOLLOWERS;
  const actors = await Promise.all(handles.map((handle) => getMember(handle)));
  return {
    subject: isLike ? postOf(scripted.subject).id : member,
    causes: actors.map(({ id }) => ({ cause: id, actor: id })),
    updatedAt: new Date(now - scripted.age),
  };
}
