import type { Viewer } from "@/lib/accounts/viewer";
import { hiddenFrom } from "@/lib/follows/shuns";
import type { Id } from "@/lib/ids/id";
import { itemOf } from "@/lib/ids/key";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { firstKeysOf } from "@/lib/lists/peek";
import { byId } from "@/lib/platform/collections";
import { commentsList } from "./lists";
import { loadPosts } from "./load-posts";
import type { BarePostView, FullPostView, PostView } from "./view";

const FIRST_COMMENTS = 5;

/** Judges each post as it is now, so an old pin never shows what has been removed. */
export async function presentPosts(viewer: Viewer, ids: Id[]): Promise<Slot<PostView>[]> {
  const [listed, hidden] = [await loadPosts(viewer, ids), await hiddenFrom(viewer)];
  const originals = await loadPosts(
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
  const [loaded, hidden] = [await loadPosts(viewer, ids), await hiddenFrom(viewer)];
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
  const loaded = (await loadPosts(viewer, wanted)).map(({ post }) => post);
  const others = byId(loaded.filter(({ author }) => !hidden.has(author.id)));
  return shown.map((post) => ({
    ...post,
    firstComments: commentIds.get(post.id)?.flatMap((id) => others.get(id) ?? []) ?? [],
    quoted: others.get(post.quoteId ?? "") ?? null,
  }));
}
