import { eq, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { accountColumns } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { readTallies } from "@/lib/counters/read-counts";
import type { Id } from "@/lib/ids/id";
import { itemOf } from "@/lib/ids/key";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { firstKeysOf, sizeColumn } from "@/lib/lists/peek";
import { byId } from "@/lib/platform/collections";
import { isAmongIds, prepared } from "@/lib/platform/prepared";
import { commentsList } from "./lists";
import { canSee } from "./rules";
import type { BarePostView, PostView } from "./view";

const FIRST_COMMENTS = 5;

const selectPosts = prepared("posts_to_show", (db) =>
  db
    .select({
      id: posts.id,
      author: accountColumns,
      html: posts.html,
      publishedAt: posts.publishedAt,
      editedAt: posts.editedAt,
      threadId: posts.threadId,
      threadTitle: threads.title,
      parentId: posts.parentId,
      status: posts.status,
      comments: sizeColumn(
        sql`(${sql.placeholder("lists")}::uuid[])[array_position(${sql.placeholder("ids")}, ${posts.id})]`,
      ),
    })
    .from(posts)
    .innerJoin(accounts, eq(accounts.id, posts.authorId))
    .leftJoin(threads, eq(threads.id, posts.threadId))
    .where(isAmongIds(posts.id)),
);

/** Judges each post as it is now, so an old pin never shows what has been removed. */
export async function presentPosts(viewer: Viewer, ids: Id[]): Promise<Slot<PostView>[]> {
  const visible = await loadVisible(viewer, ids);
  const comments = await loadFirstComments(viewer, visible);
  const views = visible.map((post) => ({ ...post, firstComments: comments.get(post.id) ?? [] }));
  return slotsFor(ids, views);
}

async function loadFirstComments(
  viewer: Viewer,
  shown: BarePostView[],
): Promise<Map<Id, BarePostView[]>> {
  const parents = shown.filter((post) => post.parentId === null && post.counts.comments > 0);
  if (parents.length === 0) return new Map();

  const lists = parents.map((post) => commentsList(post.id));
  const keys = await firstKeysOf(lists, "asc", FIRST_COMMENTS);
  const comments = byId(await loadVisible(viewer, keys.flat().map(itemOf)));
  const commentsAt = (index: number): BarePostView[] =>
    keys[index]?.flatMap((key) => comments.get(itemOf(key)) ?? []) ?? [];
  return new Map(parents.map((post, index) => [post.id, commentsAt(index)]));
}

async function loadVisible(viewer: Viewer, ids: Id[]): Promise<BarePostView[]> {
  const [loaded, tallyOf] = await Promise.all([
    selectPosts({ ids, lists: ids.map((id) => commentsList(id).id) }),
    readTallies(viewer, ids),
  ]);
  return loaded.flatMap(({ status, comments, ...post }): BarePostView[] => {
    if (!canSee(viewer, { status, authorId: post.author.id })) return [];
    const { own, counts: tallied } = tallyOf(post.id);
    // From the list, which does not lag, so that the count is always that of the comments shown.
    const counts = { ...tallied, comments };
    const publishedAt = post.publishedAt.toISOString();
    return [{ ...post, publishedAt, editedAt: post.editedAt?.toISOString() ?? null, counts, own }];
  });
}
