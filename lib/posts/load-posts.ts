import type { Viewer } from "@/lib/accounts/viewer";
import { countsOf } from "@/lib/counters/read-counts";
import type { Id } from "@/lib/ids/id";
import { viewOfMedia } from "@/lib/media/view";
import { site } from "@/lib/site/site";
import { publicUrlOf } from "@/lib/storage/url";
import { readLongHtml } from "./html-cache";
import { hasRemoteImages, showRemoteImages } from "./markdown";
import { showPlace } from "./place";
import { findPostRows, type PostRow } from "./post-rows";
import { canSee, type Rule } from "./rules";
import type { BarePostView } from "./view";

export interface Loaded {
  post: BarePostView;
  repostOf: Id | null;
  /** The viewer is not to see its author. */
  isHidden: boolean;
}

/** Those of the posts that the rule lets the viewer have, as they are now. */
export async function loadPosts(
  viewer: Viewer,
  wanted: Id[],
  rule: Rule = canSee,
): Promise<Loaded[]> {
  if (wanted.length === 0) return [];
  const rows = await findPostRows(viewer, [...new Set(wanted)]);
  return showRows(
    viewer,
    rows.filter((row) => rule(viewer, row)),
  );
}

export async function showRows(viewer: Viewer, rows: PostRow[]): Promise<Loaded[]> {
  const long = await readLongHtml(rows);
  const htmlOf = (row: PostRow): string => row.html ?? long.get(row.id) ?? "";
  const showsImages =
    rows.some((row) => hasRemoteImages(htmlOf(row))) && (await site.read()).remoteImages;

  return rows.map((row) => ({
    post: viewOf(viewer, row, showsImages ? showRemoteImages(htmlOf(row)) : htmlOf(row)),
    repostOf: row.repostOf,
    isHidden: row.isHidden ?? false,
  }));
}

function viewOf(viewer: Viewer, row: PostRow, html: string): BarePostView {
  const { authorId, handle, name, avatar, status, editStatus, editedAt } = row;
  const isPublic = status === "published";
  const isTurnedDown = [status, editStatus].some((it) => it === "rejected" || it === "taken_down");
  const isPrivy = viewer.id === authorId || !isPublic;
  return {
    id: row.id,
    author: { id: authorId, handle, name, avatar: avatar && publicUrlOf(avatar) },
    html,
    media: row.media?.map((file) => viewOfMedia(file, { isPublic })) ?? [],
    status,
    version: row.version,
    editStatus: isPrivy ? editStatus : null,
    moderatorNote: isPrivy && isTurnedDown ? row.reason : null,
    publishedAt: new Date(row.publishedAt).toISOString(),
    editedAt: editedAt === null ? null : new Date(editedAt).toISOString(),
    threadId: row.threadId,
    threadTitle: row.threadTitle,
    parentId: row.parentId,
    quoteId: row.quoteId,
    replyToId: row.replyToId,
    replyToUrl: row.replyToUrl,
    place: showPlace(row),
    // From the list, which does not lag, so that the count is always that of the comments shown.
    counts: { ...countsOf(row), comments: row.comments },
    own: row.own?.sort() ?? [],
  };
}
