import { and, isNull } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { idsByHandle } from "@/lib/accounts/find-account";
import { batchesOf } from "@/lib/content/posts/batches";
import { findPosts } from "@/lib/content/posts/post";
import { byId, uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import type { Consumer } from "@/lib/platform/jobs/events";
import { MAX_MENTIONS } from "@/lib/platform/limits";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { keepWanted, notify, type Notice } from "./notify";
import { notifyWatchers } from "./of-threads";

const MENTION = /<a (?:class="mention"|href="\/p\/\d+")[^>]*>@(\w+)<\/a>/g;

/** The link that the Quote button puts first in a quotation. It names the quoted author. */
const CREDIT = /^\s*<p[^>]*><a href="\/p\/\d+"[^>]*>@\w+<\/a>/;

/** A mention inside a quotation is someone else's, so only the quotation's credit is kept. */
function withoutQuotations(html: string): string {
  let depth = 0;
  const parts = html.split(/(<\/?blockquote[^>]*>)/).map((part, at, all) => {
    if (at % 2 === 1) depth += part.startsWith("</") ? -1 : 1;
    if (depth === 0) return part;
    const isFirst = depth === 1 && all[at - 1]?.startsWith("<blockquote");
    return (isFirst && CREDIT.exec(part)?.[0]) || "";
  });
  return parts.join(" ");
}

export function handlesIn(html: string): string[] {
  const links = [...withoutQuotations(html).matchAll(MENTION)];
  const handles = links.map(([, handle = ""]) => handle.toLowerCase());
  return [...new Set(handles)].slice(0, MAX_MENTIONS);
}

/** An account is notified of a post once, for the most direct reason. Imported posts notify nobody. */
export const notifyOfPosts: Consumer = {
  name: "notify_of_posts",
  events: ["post.published"],
  async run({ ids }) {
    for (const batch of await batchesOf(ids.toSorted())) await notifyOf(batch);
  },
};

async function notifyOf(ids: Id[]): Promise<void> {
  const { id, authorId, threadId, parentId, quoteOf, html, source, repostOf } = posts;
  const written = await db()
    .select({ id, authorId, threadId, parentId, quoteOf, html })
    .from(posts)
    .where(and(isAnyOf(id, ids, "bigint"), isPublishedSql(), isNull(source), isNull(repostOf)))
    .orderBy(id);
  if (written.length === 0) return;

  const answered = byId(
    await findPosts(written.flatMap((it) => [it.parentId, it.quoteOf].flatMap((to) => to ?? []))),
  );
  const mentions = written.map((post) => handlesIn(post.html));
  const named = await idsByHandle(mentions.flat());
  const notices = written.flatMap((post, at) => {
    const tell = (accountId: Id | undefined, kind: Notice["kind"], subject: Id | null): Notice[] =>
      accountId && subject
        ? [{ accountId, kind, subject, cause: post.id, actor: post.authorId }]
        : [];
    return [
      ...tell(answered.get(post.parentId ?? "")?.authorId, "reply", post.parentId),
      ...tell(answered.get(post.quoteOf ?? "")?.authorId, "mention", post.id),
      ...(mentions[at] ?? []).flatMap((handle) => tell(named.get(handle), "mention", post.id)),
    ];
  });

  const pairOf = ({ accountId, cause }: Notice): string => `${accountId} ${cause}`;
  const direct = uniqueBy(await keepWanted(notices), pairOf);
  await notify(direct);
  const heard = new Set(direct.map(pairOf));
  await notifyWatchers(written, (notice) => heard.has(pairOf(notice)));
}
