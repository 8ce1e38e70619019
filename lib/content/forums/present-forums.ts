import { eq } from "drizzle-orm";
import { forums } from "@/db/schema/forums";
import type { Viewer } from "@/lib/accounts/viewer";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { sizesOf } from "@/lib/lists/peek";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { isAnyOf } from "@/lib/platform/postgres/database";
import { inListedOrder } from "./arrange-forums";
import { threadsByDateList } from "./entries";
import { findForums, getForum, type SeenForum } from "./forum";
import { moderatorsOf } from "./forum-moderators";
import { accessOf } from "./forum-settings";
import { lastPostsOf } from "./last-posts";
import type { ForumView } from "./view";

export async function presentForums(viewer: Viewer, ids: Id[]): Promise<Slot<ForumView>[]> {
  return slotsFor(
    ids,
    await viewsOf(viewer, await findForums(viewer, isAnyOf(forums.id, ids, "bigint"))),
  );
}

export async function getForumView(viewer: Viewer, slug: string): Promise<ForumView> {
  const [view] = await viewsOf(viewer, [await getForum(viewer, slug)]);
  return found(view, "forum");
}

export async function subforumsOf(viewer: Viewer, parent: Id): Promise<ForumView[]> {
  const below = await findForums(viewer, eq(forums.parentId, parent));
  return below.length > 0 ? viewsOf(viewer, inListedOrder(below)) : [];
}

async function viewsOf(viewer: Viewer, loaded: SeenForum[]): Promise<ForumView[]> {
  const ids = loaded.map(({ id }) => id);
  const parentIds = loaded.flatMap(({ parentId }) => parentId ?? []);
  const [sizes, lastPosts, moderators, parents] = await Promise.all([
    sizesOf(ids.map(threadsByDateList)),
    lastPostsOf(viewer, ids),
    moderatorsOf(ids),
    parentIds.length > 0 ? findForums(viewer, isAnyOf(forums.id, parentIds, "bigint")) : [],
  ]);
  return loaded.map((forum, index) => {
    const { id, slug, name, description, section, color, isClosed, mayStart, mayModerate } = forum;
    return {
      ...{ id, slug, name, description, section, color, isClosed, mayStart, mayModerate },
      parent: parents.find((parent) => parent.id === forum.parentId)?.slug ?? null,
      access: accessOf(forum),
      marksAnswers: forum.marksAnswers,
      moderators: moderators.get(id) ?? [],
      counts: { threads: sizes[index] ?? 0 },
      lastPost: lastPosts[index] ?? null,
    };
  });
}
