import { sql } from "drizzle-orm";
import { insertFollows } from "@/lib/follows/insert-follows";
import { placesOfFollow } from "@/lib/follows/lists";
import { placesOfThread, type Thread } from "@/lib/forums/lists";
import { insertThreads, threadOpenedBy } from "@/lib/forums/thread";
import type { Id } from "@/lib/ids/id";
import { Refusal } from "@/lib/platform/errors";
import { transaction } from "@/lib/platform/postgres";
import { addPosts, preparePost, type NewPost } from "@/lib/posts/add-posts";
import type { Post } from "@/lib/posts/post";
import { isItem, type ItemRecord, type SiteRecord } from "./record";
import { checkLink, findByRef, linkedRef, ownRef, targetOf, type RefKey } from "./refs";
import type { ImportResult } from "./result";
import { writeAccounts } from "./write-accounts";
import { writeForums } from "./write-forums";
import { writeLikes } from "./write-likes";

/**
 * The one path by which records enter the site. Writes all of them or none, adds what it did to
 * `result`, and gives the post that each ref stands for.
 */
export function writeRecords(
  records: SiteRecord[],
  result: ImportResult,
  { maxTotalDepth = Infinity }: { maxTotalDepth?: number } = {},
): Promise<Map<RefKey, Post>> {
  return transaction(async (tx) => {
    // One batch at a time, so that two senders of one ref cannot both find it new.
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('dogear:records'))`);
    const refs = [...records.filter(isItem).map(ownRef), ...records.map(linkedRef)];
    const byRef = await findByRef([...new Set(refs.filter((ref) => ref !== undefined))]);
    const fresh = withoutKnownItems(records, byRef);

    const accounts = await writeAccounts(tx, fresh);
    const forums = await writeForums(tx, fresh);
    const now = new Date();
    const follows = await insertFollows(
      tx,
      fresh
        .filter((record) => record.type === "follow")
        .map(({ follower, followee }) => ({
          followerId: accounts.idOf(follower),
          followeeId: accounts.idOf(followee),
          createdAt: now,
        })),
    );

    const posts: NewPost[] = [];
    const threads: Thread[] = [];
    for (const record of fresh.filter(isItem)) {
      const post = postFrom(record, accounts.authorOf(record), byRef, now);
      posts.push(post);
      if (record.type === "thread") {
        threads.push(threadOpenedBy(post, forums.idOf(record.forum), record.title));
      }
    }
    if (posts.reduce((sum, post) => sum + post.ancestors.length, 0) > maxTotalDepth) {
      throw new Refusal("too_large", `The comments' depths add up to more than ${maxTotalDepth}.`);
    }
    await insertThreads(tx, threads);
    await addPosts(tx, posts, [
      ...forums.places,
      ...follows.flatMap(placesOfFollow),
      ...threads.flatMap(placesOfThread),
    ]);
    const liked = fresh.filter((record) => record.type === "like");
    const likes = await writeLikes(tx, liked, accounts.idOf, byRef);

    const open = posts.filter((post) => post.status !== "private");
    const comments = open.filter((post) => post.ancestors.length > 0).length;
    const applied = accounts.applied + forums.applied + follows.length + posts.length;
    result.accounts += accounts.created;
    result.follows += follows.length;
    result.threads += threads.length;
    result.posts += open.length - comments;
    result.private += posts.length - open.length;
    result.comments += comments;
    if (likes.added > 0) result.likes = (result.likes ?? 0) + likes.added;
    result.skipped += likes.skipped;
    result.unchanged += records.length - applied - likes.added - likes.skipped;
    return byRef;
  });
}

function withoutKnownItems(records: SiteRecord[], byRef: Map<RefKey, Post>): SiteRecord[] {
  const known = new Set(byRef.keys());
  return records.filter((record) => {
    const ref = isItem(record) ? ownRef(record) : undefined;
    return ref === undefined || (!known.has(ref) && known.add(ref));
  });
}

/** Also enters the post in `byRef`, for the records that follow. */
function postFrom(record: ItemRecord, authorId: Id, byRef: Map<RefKey, Post>, now: Date): NewPost {
  const link = linkedRef(record);
  const target = link ? byRef.get(link) : undefined;
  checkLink(record, target && targetOf(target));

  // Nothing may appear before the scheduled post that it answers.
  const notBefore = target?.status === "scheduled" ? target.publishedAt.getTime() : 0;
  const isComment = record.type === "post" && record.parent !== undefined;
  const post = preparePost({
    authorId,
    body: record.body,
    publishedAt: new Date(Math.max(record.publishedAt ?? now.getTime(), notBefore)),
    thread: record.type === "thread" ? "new" : isComment ? undefined : target,
    parent: isComment ? target : undefined,
  });
  const isPrivate = (record.type === "post" && record.private) || target?.status === "private";
  const answersCancelled =
    target && !target.wasPublic && !["scheduled", "private"].includes(target.status);
  if (isPrivate || answersCancelled) post.wasPublic = false;
  if (isPrivate) post.status = "private";
  if (answersCancelled || record.deleted) post.status = "deleted";

  const ref = ownRef(record);
  if (ref) byRef.set(ref, post);
  return { ...post, source: record.source, ref: record.ref };
}
