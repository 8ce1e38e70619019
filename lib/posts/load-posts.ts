import { eq, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { accountColumns } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { readTallies } from "@/lib/counters/read-counts";
import type { Id } from "@/lib/ids/id";
import { sizeColumn } from "@/lib/lists/peek";
import { viewOfMedia } from "@/lib/media/view";
import { isAmongIds, prepared } from "@/lib/platform/prepared";
import { site } from "@/lib/site/site";
import { readContent, stampColumn } from "./content-cache";
import { commentsList } from "./lists";
import { hasRemoteImages, showRemoteImages } from "./markdown";
import { showPlace } from "./place";
import { canSee, type Rule } from "./rules";
import type { BarePostView } from "./view";

const selectPosts = prepared("posts_to_show", (db) =>
  db
    .select({
      id: posts.id,
      author: accountColumns,
      status: posts.status,
      version: posts.version,
      publishedAt: posts.publishedAt,
      editedAt: posts.editedAt,
      threadId: posts.threadId,
      threadTitle: threads.title,
      parentId: posts.parentId,
      quoteId: posts.quoteOf,
      replyToId: posts.replyTo,
      replyToUrl: posts.replyToUrl,
      repostOf: posts.repostOf,
      latitude: posts.latitude,
      longitude: posts.longitude,
      editStatus: posts.editStatus,
      reason: posts.reason,
      stamp: stampColumn,
      comments: sizeColumn(
        sql`(${sql.placeholder("lists")}::uuid[])[array_position(${sql.placeholder("ids")}, ${posts.id})]`,
      ),
    })
    .from(posts)
    .innerJoin(accounts, eq(accounts.id, posts.authorId))
    .leftJoin(threads, eq(threads.id, posts.threadId))
    .where(isAmongIds(posts.id)),
);

export interface Loaded {
  post: BarePostView;
  repostOf: Id | null;
}

/** Those of the posts that the rule lets the viewer have, as they are now. */
export async function loadPosts(
  viewer: Viewer,
  wanted: Id[],
  rule: Rule = canSee,
): Promise<Loaded[]> {
  if (wanted.length === 0) return [];
  const ids = [...new Set(wanted)];
  const [all, tallyOf] = await Promise.all([
    selectPosts({ ids, lists: ids.map((id) => commentsList(id).id) }),
    readTallies(viewer, ids),
  ]);
  const allowed = all.filter(({ status, author }) => rule(viewer, { status, authorId: author.id }));
  const contents = await readContent(allowed);
  const showsImages =
    [...contents.values()].some(({ html }) => hasRemoteImages(html)) &&
    (await site.read()).remoteImages;

  return allowed.map((loaded): Loaded => {
    const {
      comments,
      repostOf,
      latitude,
      longitude,
      stamp: _,
      editStatus,
      reason,
      ...row
    } = loaded;
    const { html = "", media = [] } = contents.get(row.id) ?? {};
    const { own, counts } = tallyOf(row.id);
    const isPublic = row.status === "published";
    const isTurnedDown = [row.status, editStatus].some(
      (it) => it === "rejected" || it === "taken_down",
    );
    const isPrivy = viewer.id === row.author.id || !isPublic;
    const post = {
      ...row,
      html: showsImages ? showRemoteImages(html) : html,
      media: media.map((file) => viewOfMedia(file, { isPublic })),
      publishedAt: row.publishedAt.toISOString(),
      editedAt: row.editedAt?.toISOString() ?? null,
      editStatus: isPrivy ? editStatus : null,
      moderatorNote: isPrivy && isTurnedDown ? reason : null,
      place: showPlace({ latitude, longitude }),
      // From the list, which does not lag, so that the count is always that of the comments shown.
      counts: { ...counts, comments },
      own,
    };
    return { post, repostOf };
  });
}
