import { sql, type SQL } from "drizzle-orm";
import { posts, type StoredMedia } from "@/db/schema/posts";
import { canModerate, canSee, canSeeReviewState, type Rule } from "@/lib/access/posts";
import { canEnter } from "@/lib/access/site";
import { isPublished } from "@/lib/access/status";
import { showAccount } from "@/lib/accounts/stored-account";
import { ANONYMOUS, type Viewer } from "@/lib/accounts/viewer";
import { showCard, type OwnLink } from "@/lib/content/cards/card";
import { countsOf } from "@/lib/content/counters/read-counts";
import { showOwnImages, showRemoteImages } from "@/lib/content/markdown/images";
import { viewOfMedia } from "@/lib/content/media/view";
import { showPoll } from "@/lib/content/polls/poll";
import { findMutedPosts } from "@/lib/content/words/muted-words";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_QUOTED_BYTES } from "@/lib/platform/limits";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { paced } from "@/lib/platform/process/pacing";
import { site, type SiteSettings } from "@/lib/site/site";
import { findOverflow, roomFor, startOfHtml, toExcerptHtml } from "./answer-room";
import { showAnswered } from "./answered";
import { readLongHtml } from "./html-cache";
import { showLocation } from "./location";
import { idsOf } from "./post";
import { findPostRows, type PostRow } from "./post-rows";
import type { BarePostView, FullPostView } from "./view";

export interface Loaded {
  post: BarePostView;
  repostOf: Id | null;
  /** Whether a mute, a block or a muted word hides the post from the viewer. */
  isHidden: boolean;
  /** How much of the answer's size limit the post uses. */
  bytes: number;
  answered: FullPostView["answered"];
  /** Whether any reply quotes the post, also one that the viewer may not see. */
  isQuoted: boolean;
  /** A link to this site, whose card depends on what the viewer may see. */
  ownLink: OwnLink | undefined;
}

interface LoadOptions {
  rule?: Rule;
  /** The bytes that long posts may use in the answer. The default is the room for a list's items. */
  room?: number;
  /** The posts that the answer shows only as quotes. */
  quoted?: Id[];
  /** Whether to load the post that each one answers. */
  withAnswered?: boolean;
}

/**
 * Loads the posts that the rule lets the viewer see, as they are now. Name a post once for each time
 * that the answer will show it.
 */
export async function loadPosts(
  viewer: Viewer,
  wanted: Id[],
  {
    rule = canSee,
    room = roomFor("items", wanted),
    quoted = [],
    withAnswered = false,
  }: LoadOptions = {},
): Promise<Loaded[]> {
  if (wanted.length === 0) return [];
  const rows = (await findPostRows(viewer, [...new Set(wanted)], withAnswered)).filter((row) =>
    rule(viewer, row),
  );
  await hideMuted(viewer, rows);
  const long = rows.flatMap(({ id, longBytes: bytes }) => (bytes ? { id, bytes } : []));
  const longQuotes = long.filter(
    ({ id, bytes }) => bytes > MAX_QUOTED_BYTES && quoted.includes(id),
  );
  const overflow = findOverflow(
    long.filter((it) => !longQuotes.includes(it)),
    wanted,
    room,
  );
  return showRows(viewer, rows, new Set([...idsOf(longQuotes), ...overflow]));
}

async function hideMuted(viewer: Viewer, rows: PostRow[]): Promise<void> {
  if (viewer.id === null || !viewer.mutesWords) return;
  const shown = rows.flatMap((row) => (row.answered ? [row, row.answered] : [row]));
  const muted = await findMutedPosts(viewer, idsOf(shown));
  for (const post of shown) post.isHidden ||= muted.has(post.id);
}

type Content = Pick<BarePostView, "html" | "isExcerpt"> & { media: StoredMedia[] };

export async function showRows(
  viewer: Viewer,
  rows: PostRow[],
  excerpted = new Set<Id>(),
): Promise<Loaded[]> {
  const whole = rows.filter(({ id }) => !excerpted.has(id));
  const longHtml = await readLongHtml(whole);
  const longMedia = await readColumn(
    sql<StoredMedia[]>`media`,
    idsOf(whole.filter((row) => row.hasLongMedia)),
  );
  const excerpts = new Map<Id, string>();
  for (const [id, start] of await readColumn(startOfHtml(posts.html), [...excerpted])) {
    excerpts.set(id, await paced(() => toExcerptHtml(start)));
  }
  const settings = await site.read();

  function contentOf({ id, html: short, media: few }: PostRow): Content {
    const media = few ?? longMedia.get(id) ?? [];
    if (excerpted.has(id)) return { html: excerpts.get(id) ?? "", isExcerpt: true, media };
    const html = short ?? longHtml.get(id) ?? "";
    return { html: settings.remoteImages ? showRemoteImages(html) : html, isExcerpt: false, media };
  }
  return rows.map((row) => ({
    post: viewOf(viewer, row, contentOf(row), settings),
    repostOf: row.repostOf,
    isHidden: row.isHidden ?? false,
    bytes: excerpted.has(row.id) ? 0 : (row.longBytes ?? 0),
    answered: showAnswered(viewer, row.answered),
    isQuoted: row.isQuoted ?? false,
    ownLink: settings.linkCards && row.card && "path" in row.card ? row.card : undefined,
  }));
}

async function readColumn<Value>(column: SQL<Value>, ids: Id[]): Promise<Map<Id, Value>> {
  if (ids.length === 0) return new Map();
  const found = await db()
    .select({ id: posts.id, value: column })
    .from(posts)
    .where(isAnyOf(posts.id, ids, "bigint"));
  return new Map(found.map(({ id, value }) => [id, value]));
}

function viewOf(
  viewer: Viewer,
  row: PostRow,
  content: Content,
  settings: SiteSettings,
): BarePostView {
  const { authorId, handle, name, avatar, role, status, editStatus } = row;
  const isPublic = canEnter(ANONYMOUS, settings) && row.audience === "public" && isPublished(row);
  const isTurnedDown = [status, editStatus].some((it) => it === "rejected" || it === "taken_down");
  const isPrivy = canSeeReviewState(viewer, row);
  const files = content.media.map((file) => viewOfMedia(file, { isPublic }));
  const { html, media } = showOwnImages(content.html, files);
  return {
    id: row.id,
    author: showAccount({ id: authorId, handle, name, avatar, role }),
    html,
    isExcerpt: content.isExcerpt,
    media,
    poll: row.poll ? showPoll(row.poll) : undefined,
    card: settings.linkCards && row.card ? showCard(row.card, { isPublic }) : undefined,
    audience: row.audience,
    mayModerate: canModerate(viewer, row) || undefined,
    status,
    version: row.version,
    editStatus: isPrivy ? editStatus : null,
    moderatorNote: isPrivy && isTurnedDown ? row.reason : null,
    staffReason: row.staffReason ?? undefined,
    publishedAt: row.publishedAt,
    editedAt: row.editedAt,
    threadId: row.threadId,
    threadTitle: row.threadTitle,
    parentId: row.parentId,
    quoteId: row.quoteId,
    replyToId: row.replyToId,
    replyToUrl: row.replyToUrl,
    place: showLocation(row),
    // The comment count is the list's size, which does not lag, so it matches the comments shown.
    counts: { ...countsOf(row), comments: row.comments },
    own: row.own?.sort() ?? [],
  };
}
