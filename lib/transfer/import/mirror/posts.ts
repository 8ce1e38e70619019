// A forum goes on while its move is rehearsed. A later import changes the posts that are here to match it.
import { isDeepStrictEqual } from "node:util";
import { and, eq, type SQL } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { isPublished } from "@/lib/access/status";
import { renderWithoutBlocking } from "@/lib/content/markdown/render-for-site";
import { attach } from "@/lib/content/media/attach";
import { applyAction } from "@/lib/content/posts/apply-action";
import { bodyColumn } from "@/lib/content/posts/body";
import { idsOf, lockPostsWhere, postColumns, type Post } from "@/lib/content/posts/post";
import { byId } from "@/lib/platform/collections";
import { db, isAnyOf, transaction } from "@/lib/platform/postgres/database";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { pollOf, uploadsOf } from "@/lib/transfer/records/post-from";
import type { ItemRecord } from "@/lib/transfer/records/record";
import type { ImportResult } from "@/lib/transfer/records/result";
import { addUploads } from "@/lib/transfer/records/write-uploads";
import { isUntouched, rewritePosts } from "../rewrite-posts";
import { storeFilesOf } from "../store-files";

export interface Mirrored {
  record: ItemRecord;
  post: Post;
}

type Stored = Pick<typeof posts.$inferSelect, "id" | "media" | "poll" | "editedAt"> & {
  body: string;
};

export interface Outdated extends Mirrored {
  stored: Stored;
  /** Its text was edited there, or its files have come only now. Otherwise only its poll has changed. */
  hasNewText: boolean;
}

/** Votes count by position, so a poll whose options have changed stays as it is here. */
function pollFor(record: ItemRecord, { poll }: Stored): Stored["poll"] {
  const wanted = record.poll && (JSON.parse(JSON.stringify(pollOf(record.poll))) as Stored["poll"]);
  return wanted && isDeepStrictEqual(wanted.options, (poll ?? wanted).options) ? wanted : poll;
}

const isChangedSince = (time: Date, { mirror }: ItemRecord): boolean =>
  (mirror?.changedAt ?? 0) > time.getTime();

/** Without the targets of links, which differ once a file has been stored. */
const wordsOf = (body: string): string =>
  body.replaceAll(/\]\((<[^<>]*>|[^()]*)\)|[^\p{L}\p{N}]/gu, "");

/** A post that was edited here is never outdated. */
export async function findOutdated(all: Mirrored[]): Promise<Outdated[]> {
  const wanted = all.filter(
    ({ record, post }) =>
      isChangedSince(post.publishedAt, record) || (record.editedAt ?? record.paths ?? record.poll),
  );
  if (wanted.length === 0) return [];
  const { id, media, poll, editedAt } = posts;
  const untouched = byId(
    await db()
      .select({ id, body: bodyColumn, media, poll, editedAt })
      .from(posts)
      .where(
        and(
          isAnyOf(
            id,
            wanted.map(({ post }) => post.id),
            "bigint",
          ),
          isUntouched,
        ),
      ),
  );
  return wanted.flatMap(({ record, post }) => {
    const stored = untouched.get(post.id);
    if (!stored) return [];
    const age = (record.editedAt ?? 0) - (stored.editedAt?.getTime() ?? 0);
    const isRedacted =
      isChangedSince(stored.editedAt ?? post.publishedAt, record) &&
      wordsOf(record.body) !== wordsOf(stored.body);
    const hasNewText =
      age > 0 ||
      isRedacted ||
      (age === 0 && record.paths !== undefined && stored.media.length === 0);
    const isOutdated = hasNewText || !isDeepStrictEqual(pollFor(record, stored), stored.poll);
    return isOutdated ? { record, post, stored, hasNewText } : [];
  });
}

/** Gives whether the post has changed. */
export async function updatePost(
  { record, post, stored, hasNewText }: Outdated,
  result: ImportResult,
): Promise<boolean> {
  const { id } = post;
  const poll = pollFor(record, stored);
  if (!hasNewText) return (await rewritePosts([{ id, poll }])).length > 0;

  await storeFilesOf(record, result);
  const { uploads, mediaOf } = uploadsOf(record, post.authorId, post.publishedAt);
  const editedAt = record.editedAt === undefined ? null : new Date(record.editedAt);
  const wanted = { id, body: record.body, media: mediaOf(record.media), poll, editedAt };
  if (isDeepStrictEqual(wanted, stored)) return false;

  const rendered = await renderWithoutBlocking(record.body, "records");
  return transaction(async () => {
    if ((await rewritePosts([{ ...wanted, ...rendered }])).length === 0) return false;
    await addUploads(uploads);
    await attach(id, wanted.media);
    return true;
  });
}

export function takeDown(gone: Post[]): Promise<void> {
  return transaction(async () => {
    const locked = await lockPostsWhere(isAnyOf(posts.id, idsOf(gone), "bigint"));
    await pullPosts(locked.filter(isPublished), "take_down", { removedWith: "source" });
  });
}

const wasTakenDown = (all: Post[]): SQL | undefined =>
  and(isAnyOf(posts.id, idsOf(all), "bigint"), eq(posts.removedWith, "source"));

/** Of these posts, those that an import took down. What staff took down stays down. */
export async function findTakenDown(all: Post[]): Promise<Post[]> {
  const down = all.filter(({ status }) => status === "taken_down");
  return down.length > 0 ? db().select(postColumns).from(posts).where(wasTakenDown(down)) : [];
}

export async function putBack(down: Post[]): Promise<void> {
  await transaction(async () => applyAction(await lockPostsWhere(wasTakenDown(down)), "reinstate"));
}
