import { ANONYMOUS, type Viewer } from "@/lib/accounts/viewer";
import { describeOwnLinks } from "@/lib/content/cards/own-links";
import { findQuotingReplies } from "@/lib/content/quotes/quoted-by";
import type { Slot } from "@/lib/lists/page";
import { firstKeysOf } from "@/lib/lists/peek";
import { byId } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf } from "@/lib/platform/ids/key";
import { roomFor } from "./answer-room";
import { commentsList } from "./entries";
import { loadPosts, showRows, type Loaded } from "./load-posts";
import { findPostRows } from "./post-rows";
import type { BarePostView, FullPostView, PostView, PostWithBody } from "./view";

const FIRST_COMMENTS = 5;

const byPostId = (loaded: Loaded[]): Map<Id, Loaded> =>
  new Map(loaded.map((it) => [it.post.id, it]));

/** Judges each post as it is now, so an old pin never shows what has been removed. */
export async function presentPosts(viewer: Viewer, ids: Id[]): Promise<Slot<PostView>[]> {
  const listed = await loadPosts(viewer, ids, { withAnswered: true });
  const originalIds = listed.flatMap(({ repostOf }) => repostOf ?? []);
  const room = listed.reduce((left, { bytes }) => left - bytes, roomFor("items", ids));
  const originals = await loadPosts(viewer, originalIds, { room, withAnswered: true });
  const [ownOf, originalOf] = [byPostId(listed), byPostId(originals)];
  const shown = [...listed, ...originalIds.flatMap((id) => originalOf.get(id) ?? [])];
  const surround = await loadSurroundings(viewer, shown);

  return ids.map((id) => {
    const loaded = ownOf.get(id);
    const original = loaded?.repostOf ? originalOf.get(loaded.repostOf) : null;
    if (!loaded || original === undefined) return { state: "gone" };
    if (loaded.isHidden || original?.isHidden) return { state: "hidden" };
    const value = Object.assign(surround(loaded), { original: original && surround(original) });
    return { state: "live", value };
  });
}

/** Shows new posts to their authors, inside the transaction that made them, so none has reactions yet. */
export async function presentNewPosts(
  written: { author: Viewer; post: { id: Id; body: string } }[],
): Promise<PostWithBody[]> {
  const ids = written.map(({ post }) => post.id);
  const rows = byId(await findPostRows(ANONYMOUS, ids, true));
  const views: PostWithBody[] = [];
  for (const { author, post } of written) {
    const shown = await showRows(author, [found(rows.get(post.id), "post")]);
    const surround = await loadSurroundings(author, shown);
    const own = { original: null, body: post.body, edit: null };
    views.push(...shown.map((loaded) => ({ ...surround(loaded), ...own })));
  }
  return views;
}

/** Presents posts that are shown inside another. Name each as often as the answer will show it. */
export async function presentBarePosts(viewer: Viewer, ids: Id[]): Promise<Slot<BarePostView>[]> {
  const all = byPostId(await loadPosts(viewer, ids, { room: roomFor("inner") }));
  return ids.map((id) => {
    const loaded = all.get(id);
    if (!loaded) return { state: "gone" };
    return loaded.isHidden ? { state: "hidden" } : { state: "live", value: loaded.post };
  });
}

/** Gives the function that adds to a post its first comments, what it quotes and answers, and who quotes it. */
async function loadSurroundings(
  viewer: Viewer,
  shown: Loaded[],
): Promise<(loaded: Loaded) => FullPostView> {
  const posts = shown.map(({ post }) => post);
  const parents = posts.filter((post) => post.parentId === null && post.counts.comments > 0);
  const keys = await firstKeysOf(
    parents.map((post) => commentsList(post.id)),
    "asc",
    FIRST_COMMENTS,
  );
  const commentIds = new Map(parents.map((post, index) => [post.id, keys[index]?.map(itemOf)]));

  const quoted = posts.flatMap(({ quoteId }) => quoteId ?? []);
  const wanted = [...keys.flat().map(itemOf), ...quoted];
  const loaded = await loadPosts(viewer, wanted, { room: roomFor("inner"), quoted });
  const others = byPostId(loaded.filter(({ isHidden }) => !isHidden));
  const quotedBy = await findQuotingReplies(
    viewer,
    shown.flatMap(({ post, isQuoted, isHidden }) => (isQuoted && !isHidden ? post.id : [])),
  );
  const cardOf = await describeOwnLinks(
    viewer,
    shown.flatMap(({ ownLink }) => ownLink ?? []),
  );
  for (const { post, ownLink } of shown) if (ownLink) post.card = cardOf.get(ownLink.url);
  // The post itself is extended, because a copy of it costs more than making it did.
  return ({ post, answered }) =>
    Object.assign(post, {
      firstComments: commentIds.get(post.id)?.flatMap((id) => others.get(id)?.post ?? []) ?? [],
      quoted: others.get(post.quoteId ?? "")?.post ?? null,
      answered,
      quotedBy: quotedBy.get(post.id) ?? [],
    });
}
