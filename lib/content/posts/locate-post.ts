import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { forums, threads } from "@/db/schema/forums";
import { canLocate, isAuthor, isInAudience } from "@/lib/access/posts";
import type { Viewer } from "@/lib/accounts/viewer";
import { sizesOf } from "@/lib/lists/peek";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { shelfOf, threadList } from "./entries";
import { findMovedPost } from "./moved-posts";
import { findPost } from "./post";
import { visibleTo } from "./visible-to";

/** The path of the page that shows a post among its neighbours, or shows where it stood. */
export async function locatePost(viewer: Viewer, linked: Id): Promise<string> {
  const post = await visibleTo(
    viewer,
    (await findPost(linked)) ?? (await findMovedPost(linked)),
    isInAudience,
  );
  const { id } = post;
  const isListed = canLocate(viewer, post);
  if (!isListed && isAuthor(viewer, post)) return `/drafts?tab=${shelfOf(post)}&around=${id}`;

  const { threadId, ancestors, authorId } = found(isListed ? post : undefined, "post");
  if (threadId) return (await whereThreadStood(threadId)) ?? `/t/${threadId}?around=${id}`;
  if (ancestors[0]) return `/p/${ancestors[0]}/comments?around=${id}`;

  const [author] = await db().select().from(accounts).where(eq(accounts.id, authorId));
  return `/u/${found(author, "account").handle}?around=${id}`;
}

/** A thread that has lost all its posts has no page, so link to its forum's page. */
async function whereThreadStood(id: Id): Promise<string | undefined> {
  const [size] = await sizesOf([threadList(id)]);
  if (size) return undefined;
  const [forum] = await db()
    .select({ slug: forums.slug })
    .from(threads)
    .innerJoin(forums, eq(forums.id, threads.forumId))
    .where(eq(threads.id, id));
  return `/f/${found(forum, "forum").slug}?around=${id}`;
}
