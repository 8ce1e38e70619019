import { and, eq } from "drizzle-orm";
import { posts, postVersions } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { isPublished } from "@/lib/access/status";
import { entriesOfThread, type Thread } from "@/lib/content/forums/entries";
import { insertThreads, threadOpenedBy } from "@/lib/content/forums/thread";
import { attach } from "@/lib/content/media/attach";
import { addPosts } from "@/lib/content/posts/add-posts";
import { isApproved } from "@/lib/content/posts/lifecycle";
import type { Post } from "@/lib/content/posts/post";
import { pinImportedPosts } from "@/lib/content/profiles/pin-post";
import type { Entry } from "@/lib/lists/list";
import { chunks } from "@/lib/platform/collections";
import { Refusal } from "@/lib/platform/errors";
import { tx } from "@/lib/platform/postgres/database";
import type { Findings } from "@/lib/publishing/reviews/review";
import { reviewIfHeld } from "@/lib/publishing/writing";
import { addGains, gainsOfNew, likesIn } from "./history";
import { addOldUrls } from "./old-urls";
import { itemFrom, type Item } from "./post-from";
import type { PreparedTexts } from "./prepare-texts";
import type { ItemRecord } from "./record";
import { ownRef, refOfLink, type RefKey } from "./refs";
import { noteItem, noteMore, noteSkipped, noteWarning, type ImportResult } from "./result";
import { named, type IdOf } from "./write-accounts";
import type { WrittenForums } from "./write-forums";
import { addUploads } from "./write-uploads";

const VERSIONS_PER_STATEMENT = 1000;
/** A post that comes as waiting for review has been held before, on the site that it comes from. */
const HELD_BEFORE: Findings = { causes: ["resubmitted"], evidence: [] };

interface Surroundings {
  idOf: IdOf;
  forums: WrittenForums;
  /** Each new post is entered in it, for the records that follow. */
  byRef: Map<RefKey, Post>;
  /** Those of whatever else the transaction has made, so that its lists are locked together. */
  entries: Entry[];
  result: ImportResult;
  now: Date;
  maxTotalDepth: number;
  texts: PreparedTexts;
}

/** Gives how many it added. */
export async function writeItems(records: ItemRecord[], around: Surroundings): Promise<number> {
  const { forums, result, maxTotalDepth } = around;
  const { items, held } = await prepare(records, around);
  const added = items.map(({ post }) => post);
  if (added.reduce((sum, post) => sum + post.ancestors.length, 0) > maxTotalDepth) {
    throw new Refusal("too_large", `The comments' depths add up to more than ${maxTotalDepth}.`);
  }

  const threads = items.flatMap(({ record, post }): Thread[] => {
    if (record.type !== "thread") return [];
    const pinnedAt = record.pinnedAt === undefined ? null : new Date(record.pinnedAt);
    const thread = threadOpenedBy(post, forums.forumOf(record.forum), record.title);
    return [{ ...thread, isLocked: record.locked ?? false, pinnedAt }];
  });
  await insertThreads(threads);
  await addUploads(items.flatMap(({ uploads }) => uploads));
  await addPosts(added, [...around.entries, ...threads.flatMap(entriesOfThread)]);
  await addTrimmings(items, result);
  for (const [post, findings] of held) await reviewIfHeld(post, findings);

  for (const { id, threadId, ancestors, status } of added)
    noteItem(result, {
      isThread: id === threadId,
      isComment: ancestors.length > 0,
      isPrivate: status === "private",
    });
  return added.length;
}

async function prepare(
  records: ItemRecord[],
  { idOf, byRef, result, now, texts }: Surroundings,
): Promise<{ items: Item[]; held: Map<Post, Findings> }> {
  const [items, held] = [[] as Item[], new Map<Post, Findings>()];
  for (const record of records) {
    const item = itemFrom(record, idOf(named(record, "author")), byRef, { now, ...texts });
    const { post } = item;
    const original = byRef.get(refOfLink(record, "repost") ?? "");
    if (post.repostOf && (!isPublished(original) || original?.followersOf)) {
      noteSkipped(result, "unpublished");
      continue;
    }
    if (post.repostOf && (await hasReposted(post, items))) continue;

    const findings = isApproved(post) ? texts.findings.get(record) : undefined;
    if (findings) Object.assign(post, { status: "in_review", wasPublic: false });
    if (post.status === "in_review") held.set(post, findings ?? HELD_BEFORE);

    const ref = ownRef(record);
    if (ref) byRef.set(ref, post);
    items.push(item);
  }
  return { items, held };
}

async function hasReposted({ repostOf, authorId }: Post, batch: Item[]): Promise<boolean> {
  if (batch.some(({ post }) => post.repostOf === repostOf && post.authorId === authorId))
    return true;
  const isSame = and(
    eq(posts.repostOf, repostOf ?? ""),
    eq(posts.authorId, authorId),
    isPublishedSql(),
  );
  return (await tx().$count(posts, isSame)) > 0;
}

/** What few posts have: earlier versions, a history from their former site, a pin, an old URL. */
async function addTrimmings(items: Item[], result: ImportResult): Promise<void> {
  const versions = items.flatMap((item) => item.versions);
  for (const batch of chunks(versions, VERSIONS_PER_STATEMENT))
    await tx().insert(postVersions).values(batch);
  for (const { postId, media } of versions) await attach(postId, media);
  const gains = gainsOfNew(items);
  await addGains(gains);
  noteMore(result, "likes", likesIn(gains));
  await pinImportedPosts(
    items.flatMap(({ post, record }) => (record.type === "post" && record.pinned ? post : [])),
  );
  const moved = items.flatMap(({ post, record: { oldUrl } }) =>
    oldUrl ? { postId: post.id, url: oldUrl } : [],
  );
  noteWarning(result, "old_url_taken", await addOldUrls(moved));
}
