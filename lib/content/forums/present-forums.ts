import { forums } from "@/db/schema/forums";
import { canSeeForum } from "@/lib/access/forums";
import type { Viewer } from "@/lib/accounts/viewer";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { sizesOf } from "@/lib/lists/peek";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { threadsByDateList, type Forum } from "./entries";
import { getForum } from "./forum";
import { lastPostsOf } from "./last-posts";
import type { ForumView } from "./view";

export async function presentForums(viewer: Viewer, ids: Id[]): Promise<Slot<ForumView>[]> {
  const loaded = await db()
    .select()
    .from(forums)
    .where(isAnyOf(forums.id, ids, "bigint"));
  return slotsFor(
    ids,
    await viewsOf(
      viewer,
      loaded.filter((forum) => canSeeForum(viewer, forum)),
    ),
  );
}

export async function getForumView(viewer: Viewer, slug: string): Promise<ForumView> {
  const [view] = await viewsOf(viewer, [await getForum(viewer, slug)]);
  return found(view, "forum");
}

async function viewsOf(viewer: Viewer, loaded: Forum[]): Promise<ForumView[]> {
  const ids = loaded.map(({ id }) => id);
  const [sizes, lastPosts] = await Promise.all([
    sizesOf(ids.map(threadsByDateList)),
    lastPostsOf(viewer, ids),
  ]);
  return loaded.map(({ id, slug, name, description }, index) => {
    const counts = { threads: sizes[index] ?? 0 };
    return { id, slug, name, description, counts, lastPost: lastPosts[index] ?? null };
  });
}
