// A thread follows its title, lock, pin and category on its former site, until staff change it here.
import { isDeepStrictEqual } from "node:util";
import { and, eq, inArray } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { auditLog } from "@/db/schema/moderation";
import { posts } from "@/db/schema/posts";
import { audienceOf, type Forum, type Thread } from "@/lib/content/forums/entries";
import { awaitWriters } from "@/lib/content/forums/hold-threads";
import { lockForums } from "@/lib/content/forums/save-forums";
import { lockRanks } from "@/lib/discovery/hot/rerank";
import { saveThread } from "@/lib/moderation/change-thread";
import { byId } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import { db, isAnyOf, noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import type { RecordOf } from "@/lib/transfer/records/record";
import { findBySlugs } from "@/lib/transfer/records/write-forums";
import type { Mirrored } from "./posts";

const DEEDS = ["retitle", "move_thread", "lock", "unlock", "pin", "unpin"] as const;

export interface ThreadChange extends Mirrored {
  change(thread: Thread, forum: Forum | undefined): Thread;
  forum: Forum | undefined;
}

/** No thread leaves a closed forum, and one that now belongs in a closed forum goes there whatever staff did. */
function changeFor(
  record: RecordOf<"thread">,
  isModerated: boolean,
  losesAnswer: boolean,
): ThreadChange["change"] {
  const { title, locked = false, pinnedAt } = record;
  return (thread, forum) => {
    const mayMove = forum?.isClosed
      ? !(isModerated && thread.closedIn)
      : !isModerated && !thread.closedIn;
    return {
      ...thread,
      ...(!isModerated && {
        title,
        isLocked: locked,
        pinnedAt: pinnedAt ? new Date(pinnedAt) : null,
      }),
      ...(losesAnswer && { answerId: null }),
      ...(forum && mayMove && { forumId: forum.id, closedIn: audienceOf(forum) }),
    };
  };
}

export async function findThreadChanges(all: Mirrored[]): Promise<ThreadChange[]> {
  const opening = all.flatMap(({ record, post }) =>
    record.type === "thread" ? { record, post } : [],
  );
  if (opening.length === 0) return [];
  const ids = opening.map(({ post }) => post.id);
  const stored = byId(
    await db()
      .select()
      .from(threads)
      .where(isAnyOf(threads.id, ids, "bigint")),
  );
  const forums = await findBySlugs(opening.map(({ record }) => record.forum));
  const deeds = await db()
    .select({ id: auditLog.postId })
    .from(auditLog)
    .where(and(isAnyOf(auditLog.postId, ids, "bigint"), inArray(auditLog.action, DEEDS)));
  const moderated = new Set(deeds.map(({ id }) => id));
  const answers = byId(
    await db()
      .select({ id: posts.id, source: posts.source, ref: posts.ref })
      .from(posts)
      .where(
        isAnyOf(
          posts.id,
          [...stored.values()].flatMap((it) => it.answerId ?? []),
          "bigint",
        ),
      ),
  );

  return opening.flatMap(({ record, post }) => {
    const [thread, forum] = [stored.get(post.id), forums.get(record.forum)];
    // The new answer is marked when its own record is written.
    const answer = answers.get(thread?.answerId ?? "");
    const losesAnswer = answer?.source === record.source && answer.ref !== record.mirror?.answer;
    const change = changeFor(record, moderated.has(post.id), losesAnswer);
    return thread && !isDeepStrictEqual(change(thread, forum), thread)
      ? { record, post, change, forum }
      : [];
  });
}

export function updateThread({ post: { id }, change, forum }: ThreadChange): Promise<void> {
  return transaction(async () => {
    await awaitWriters(id);
    const current = (await lockForums()).find((it) => it.id === forum?.id);
    await lockRanks();
    noteLocks("threads", [id]);
    const [row] = await tx().select().from(threads).where(eq(threads.id, id)).for("no key update");
    const before = found(row, "thread");
    await saveThread(before, change(before, current));
  });
}
