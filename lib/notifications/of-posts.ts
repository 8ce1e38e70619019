import { and, eq, isNull, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { posts } from "@/db/schema/posts";
import { foldedHandle } from "@/lib/accounts/find-account";
import type { Id } from "@/lib/ids/id";
import { byId, uniqueBy } from "@/lib/platform/collections";
import type { Consumer } from "@/lib/platform/events";
import { MAX_MENTIONS } from "@/lib/platform/limits";
import { db, isAnyOf } from "@/lib/platform/postgres";
import { textOf } from "@/lib/posts/excerpt";
import { findPosts } from "@/lib/posts/post";
import { keepWanted, notify, type Notice } from "./notify";
import { watchersOf } from "./watches";

const MENTION = /(?<![\w@/])@(\w{1,30})(?![\w@])/g;

export function handlesIn(html: string): string[] {
  const prose = textOf(html.replaceAll(/<code[^>]*>[^<]*<\/code>/g, " "));
  const handles = [...prose.matchAll(MENTION)].map(([, handle = ""]) => handle.toLowerCase());
  return [...new Set(handles)].slice(0, MAX_MENTIONS);
}

/** An account hears of a post once, for the nearest reason. What came as a record notifies nobody. */
export const notifyOfPosts: Consumer = {
  name: "notify_of_posts",
  events: ["post.published"],
  async run({ ids }) {
    const { id, authorId, threadId, parentId, quoteOf, html } = posts;
    const written = await db()
      .select({ id, authorId, threadId, parentId, quoteOf, html })
      .from(posts)
      .where(
        and(
          isAnyOf(id, ids, "bigint"),
          eq(posts.status, "published"),
          isNull(posts.source),
          isNull(posts.repostOf),
        ),
      )
      .orderBy(id);
    if (written.length === 0) return;

    const answered = byId(
      await findPosts(written.flatMap((it) => [it.parentId, it.quoteOf].flatMap((to) => to ?? []))),
    );
    const named = await idsByHandle(written.flatMap((post) => handlesIn(post.html)));
    const watchers = await watchersOf(written.flatMap((post) => post.threadId ?? []));

    const notices = written.flatMap((post) => {
      const tell = (
        accountId: Id | undefined,
        kind: Notice["kind"],
        subject: Id | null,
      ): Notice[] =>
        accountId && subject
          ? [{ accountId, kind, subject, cause: post.id, actor: post.authorId }]
          : [];
      const watching = watchers.get(post.threadId ?? "") ?? [];
      return [
        ...tell(answered.get(post.parentId ?? "")?.authorId, "reply", post.parentId),
        ...tell(answered.get(post.quoteOf ?? "")?.authorId, "mention", post.id),
        ...handlesIn(post.html).flatMap((handle) => tell(named.get(handle), "mention", post.id)),
        ...watching.flatMap(({ accountId }) => tell(accountId, "thread", post.threadId)),
      ];
    });
    const wanted = await keepWanted(notices);
    await notify(uniqueBy(wanted, ({ accountId, cause }) => `${accountId} ${cause}`));
  },
};

async function idsByHandle(handles: string[]): Promise<Map<string, Id>> {
  if (handles.length === 0) return new Map();
  const named = await db()
    .select({ id: accounts.id, handle: sql<string>`${foldedHandle}` })
    .from(accounts)
    .where(isAnyOf(foldedHandle, handles, "text"));
  return new Map(named.map(({ id, handle }) => [handle, id]));
}
