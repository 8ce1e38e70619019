import { and, eq, isNull } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { canAnswer } from "@/lib/access/posts";
import { canMarkAnswer } from "@/lib/access/writing";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { visibleTo } from "@/lib/content/posts/visible-to";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { getThread } from "./present-threads";

/** A thread has one answer at most. Null clears it. */
export async function markAnswer(member: Member, id: Id, answerId: Id | null): Promise<void> {
  await transaction(async () => {
    noteLocks("threads", [id]);
    const [stored] = await tx()
      .select()
      .from(threads)
      .where(eq(threads.id, id))
      .for("no key update");
    const thread = await getThread(member, id);
    if (!thread.marksAnswers)
      throw new Refusal("conflict", "This forum does not mark answers.", { detail: "no_answers" });
    authorize(
      canMarkAnswer(member, { ...thread, starter: thread.author.id }),
      "Only a moderator, or the starter of a thread that is not locked, may mark its answer.",
    );
    if (answerId) {
      const { threadId } = await visibleTo(member, { id: answerId }, canAnswer);
      if (threadId !== id || answerId === id)
        throw new Refusal("invalid_request", "postId: must be a reply in this thread");
    }
    if (stored?.answerId === answerId) return;

    await tx().update(threads).set({ answerId }).where(eq(threads.id, id));
    await emit("thread.changed", [id]);
    if (member.id === thread.author.id) return;
    const action = answerId ? "mark_answer" : "clear_answer";
    await writeLog(member, { action, postId: answerId ?? id, accountId: thread.author.id });
  });
}

/** For replies that came as records. A thread that has an answer keeps it. */
export async function markImportedAnswers(
  replies: { id: Id; threadId: Id | null }[],
): Promise<void> {
  for (const { id, threadId } of replies) {
    if (threadId)
      await tx()
        .update(threads)
        .set({ answerId: id })
        .where(and(eq(threads.id, threadId), isNull(threads.answerId)));
  }
}
