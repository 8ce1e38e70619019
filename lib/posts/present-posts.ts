import { eq, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { accountColumns } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { readTallies } from "@/lib/counters/read-counts";
import { hiddenFrom } from "@/lib/follows/shuns";
import type { Id } from "@/lib/ids/id";
import { itemOf } from "@/lib/ids/key";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { firstKeysOf, sizeColumn } from "@/lib/lists/peek";
import { byId } from "@/lib/platform/collections";
import { isAmongIds, prepared } from "@/lib/platform/prepared";
import { commentsList } from "./lists";
import { showPlace } from "./place";
import { canSee } from "./rules";
import type { BarePostView, FullPostView, PostView } from "./view";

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
      quoteId: posts.quoteOf,
      repostOf: posts.repostOf,
      latitude: posts.latitude,
      longitude: posts.longitude,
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

interface Loaded {
  post: BarePostView;
  repostOf: Id | null;
}

/** Judges each post as it is now, so an old pin never shows what has been removed. */
export async function presentPosts(viewer: Viewer, ids: Id[]): Promise<Slot<PostView>[]> {
  const [listed, hidden] = [await loadVisible(viewer, ids), await hiddenFrom(viewer)];
  const originals = await loadVisible(
    viewer,
    listed.flatMap(({ repostOf }) => repostOf ?? []),
  );
  const full = byId(
    await addSurroundings(
      viewer,
      [...listed, ...originals].map(({ post }) => post),
      hidden,
    ),
  );

  const views = listed.flatMap(({ post: { id }, repostOf }): PostView[] => {
    const [post, original] = [full.get(id), repostOf === null ? null : full.get(repostOf)];
    return post && original !== undefined ? [{ ...post, original }] : [];
  });
  return slotsFor(
    ids,
    views,
    ({ author, original }) => hidden.has(author.id) || hidden.has(original?.author.id ?? ""),
  );
}

/** For posts that are shown inside another. */
export async function presentBarePosts(viewer: Viewer, ids: Id[]): Promise<Slot<BarePostView>[]> {
  const [loaded, hidden] = [await loadVisible(viewer, ids), await hiddenFrom(viewer)];
  const views = loaded.map(({ post }) => post);
  return slotsFor(ids, views, ({ author }) => hidden.has(author.id));
}

/** Gives each post its first comments, and what it quotes. */
async function addSurroundings(
  viewer: Viewer,
  shown: BarePostView[],
  hidden: Set<Id>,
): Promise<FullPostView[]> {
  const parents = shown.filter((post) => post.parentId === null && post.counts.comments > 0);
  const keys = await firstKeysOf(
    parents.map((post) => commentsList(post.id)),
    "asc",
    FIRST_COMMENTS,
  );
  const commentIds = new Map(parents.map((post, index) => [post.id, keys[index]?.map(itemOf)]));

  const wanted = [...keys.flat().map(itemOf), ...shown.flatMap(({ quoteId }) => quoteId ?? [])];
  const loaded = (await loadVisible(viewer, wanted)).map(({ post }) => post);
  const others = byId(loaded.filter(({ author }) => !hidden.has(author.id)));
  return shown.map((post) => ({
    ...post,
    firstComments: commentIds.get(post.id)?.flatMap((id) => others.get(id) ?? []) ?? [],
    quoted: others.get(post.quoteId ?? "") ?? null,
  }));
}

async function loadVisible(viewer: Viewer, wanted: Id[]): Promise<Loaded[]> {
  if (wanted.length === 0) return [];
  const ids = [...new Set(wanted)];
  const [loaded, tallyOf] = await Promise.all([
    selectPosts({ ids, lists: ids.map((id) => commentsList(id).id) }),
    readTallies(viewer, ids),
  ]);
  return loaded.flatMap(({ status, comments, repostOf, latitude, longitude, ...row }): Loaded[] => {
    if (!canSee(viewer, { status, authorId: row.author.id })) return [];
    const { own, counts } = tallyOf(row.id);
    const post = {
      ...row,
      publishedAt: row.publishedAt.toISOString(),
      editedAt: row.editedAt?.toISOString() ?? null,
      place: showPlace({ latitude, longitude }),
      // From the list, which does not lag, so that the count is always that of the comments shown.
      counts: { ...counts, comments },
      own,
    };
    return [{ post, repostOf }];
  });
}
