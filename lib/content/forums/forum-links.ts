// The forums that the frame of every page links to.
import { isNull, sql } from "drizzle-orm";
import { forums } from "@/db/schema/forums";
import { canEnter } from "@/lib/access/site";
import type { Viewer } from "@/lib/accounts/viewer";
import { MAX_CLOSED_FORUMS, MAX_FORUM_LINKS } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres/database";
import { remembered } from "@/lib/platform/postgres/remembered";
import { site } from "@/lib/site/site";
import { ACCESS_FRESH_MS, readableClosedForums } from "./closed-forums";
import type { Forum } from "./entries";

export interface ForumLink extends Pick<Forum, "slug" | "name"> {
  color?: string;
  isSubforum?: true;
  isClosed?: true;
  /** Set on the first forum of a section. */
  section?: string;
}

const all = remembered("forum-links", ACCESS_FRESH_MS, async () => {
  const { id, slug, name, color, parentId, isClosed, section } = forums;
  const place = sql`coalesce(${forums.listedAt}, ${forums.createdAt})`;
  return db()
    .select({ id, slug, name, color, parentId, isClosed, section })
    .from(forums)
    .where(isNull(forums.deletedAt))
    .orderBy(place, id)
    .limit(MAX_FORUM_LINKS + MAX_CLOSED_FORUMS);
});

export async function listForumLinks(viewer: Viewer): Promise<ForumLink[]> {
  if (!canEnter(viewer, await site.read())) return [];
  const [listed, readable] = await Promise.all([all.read(), readableClosedForums(viewer)]);
  const shown = listed
    .filter(({ id, isClosed }) => !isClosed || readable.includes(id))
    .slice(0, MAX_FORUM_LINKS);
  // A page carries these, so a field without a value is left out.
  return shown.map(({ slug, name, color, parentId, isClosed, section }, at) => ({
    ...{ slug, name },
    ...(color && { color }),
    ...(parentId && { isSubforum: true }),
    ...(isClosed && { isClosed }),
    ...(section !== (shown[at - 1]?.section ?? "") && { section }),
  }));
}

export const forgetForumLinks = (): void => all.forget();
