import { and, eq, inArray, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { purges } from "@/db/schema/purges";
import { STAFF_MAY_OVERRULE } from "@/lib/access/writing";
import { getAccount } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { applyAction } from "@/lib/content/posts/apply-action";
import { inBatches } from "@/lib/content/posts/batches";
import { statusesBefore } from "@/lib/content/posts/lifecycle";
import { mayRepostReturn } from "@/lib/content/posts/repost";
import type { Id } from "@/lib/platform/ids/id";
import { rows, tx } from "@/lib/platform/postgres/database";
import { findObstacles } from "@/lib/publishing/obstacles";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { setStatus } from "@/lib/moderation/set-status";
import { removeItems, restoreItems } from "./items";
import { removeProfile, restoreProfile } from "./profile";

/** Suspends an account and removes all that it has put on the site. An interrupted purge can be repeated. */
export async function purge(moderator: Member, handle: string, reason = ""): Promise<void> {
  const { id } = await getAccount(handle);
  await setStatus(moderator, handle, { status: "suspended", reason });
  await writeLog(moderator, { action: "purge", accountId: id, details: { reason } });
  await removeProfile(id);
  const isUp = and(eq(posts.authorId, id), inArray(posts.status, statusesBefore("take_down")));
  await inBatches(isUp, (batch) =>
    pullPosts(batch, "take_down", { reason, removedWith: "author" }),
  );
  await removeItems(id);
}

/** Brings back what a purge removed, and not what was taken down singly. An interrupted one can be repeated. */
export async function undoPurge(moderator: Member, handle: string): Promise<void> {
  const { id } = await getAccount(handle);
  await setStatus(moderator, handle, { status: "active" });
  await writeLog(moderator, { action: "unpurge", accountId: id });
  await restoreItems(id);

  const wentWithPurge = sql`author_id = ${id} and removed_with = 'author'
    and (repost_of is null or ${mayRepostReturn})`;
  await inBatches(wentWithPurge, async (batch) => {
    const obstacles = await findObstacles(batch, STAFF_MAY_OVERRULE);
    // Posts with an obstacle stay down, as if they had been taken down singly.
    await tx()
      .update(posts)
      .set({ removedWith: null })
      .where(inArray(posts.id, [...obstacles.keys()]));
    await applyAction(
      batch.filter(({ id }) => !obstacles.has(id)),
      "reinstate",
      { reason: null },
    );
  });
  await restoreProfile(id);
}

/** Whether there is a purge to undo. One by an earlier release has left only its posts. */
export async function isPurged(id: Id): Promise<boolean> {
  const found = await rows(sql`
    select from ${purges} where account_id = ${id}
    union all select from ${posts} where author_id = ${id} and removed_with = 'author' limit 1`);
  return found.length > 0;
}
