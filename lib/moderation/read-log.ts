import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { auditLog, LOGGED_ACTIONS } from "@/db/schema/moderation";
import { accountSchema } from "@/lib/accounts/account";
import { accountColumns } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { presentThreads } from "@/lib/content/forums/present-threads";
import { findPosts } from "@/lib/content/posts/post";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor, valuesOf, type Slot } from "@/lib/lists/page";
import { byId } from "@/lib/platform/collections";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { logList } from "@/lib/site/audit-log/write-log";

const logEntrySchema = z
  .object({
    id: z.string(),
    action: z.enum(LOGGED_ACTIONS),
    actor: accountSchema.nullable().describe("Null for the classifier."),
    account: accountSchema.nullable().describe("Whom it was done to, or whose post."),
    postId: z.string().nullable().describe("A post, or a thread."),
    threadId: z.string().nullable().describe("The thread that the post is in now."),
    details: z.record(z.string(), z.string()),
    titles: z
      .record(z.string(), z.string())
      .describe("The titles of the threads that the entry names, by id, if you may see them."),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "LogEntry" });
export type LogEntry = z.output<typeof logEntrySchema>;

export const logEntries = defineList({
  params: z.object({}),
  orders: ["newest", "oldest"],
  value: logEntrySchema,
  open: () => ({ list: logList }),
  present: presentEntries,
});

type Named = Pick<LogEntry, "postId" | "details">;

async function presentEntries(viewer: Viewer, ids: Id[]): Promise<Slot<LogEntry>[]> {
  const entries = await db()
    .select()
    .from(auditLog)
    .where(isAnyOf(auditLog.id, ids, "bigint"));
  const named = entries.flatMap(({ actorId, accountId }) => [actorId, accountId]);
  const people = byId(
    await db()
      .select(accountColumns)
      .from(accounts)
      .where(isAnyOf(accounts.id, named, "bigint")),
  );
  const posts = byId(await findPosts(entries.flatMap(({ postId }) => postId ?? [])));
  const threadOf = ({ postId }: Named): Id | null => posts.get(postId ?? "")?.threadId ?? null;
  const threadsOf = (entry: Named): Id[] =>
    [threadOf(entry), entry.details.from, entry.details.to]
      .flatMap((list) => list?.split(", ") ?? [])
      .filter((id) => idSchema.safeParse(id).success);
  const threads = byId(valuesOf(await presentThreads(viewer, entries.flatMap(threadsOf))));

  const views = entries.map(({ actorId, accountId, createdAt, ...entry }) => ({
    ...entry,
    threadId: threadOf(entry),
    titles: Object.fromEntries(
      threadsOf(entry)
        .flatMap((id) => threads.get(id) ?? [])
        .map(({ id, title }) => [id, title]),
    ),
    actor: people.get(actorId ?? "") ?? null,
    account: people.get(accountId ?? "") ?? null,
    createdAt: createdAt.toISOString(),
  }));
  return slotsFor(ids, views);
}
