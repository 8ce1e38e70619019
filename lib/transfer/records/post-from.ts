// One thread or post record, as the rows that it becomes.
import type { StoredCard, StoredMedia, StoredPoll } from "@/db/schema/posts";
import { ownLinkOf } from "@/lib/content/cards/card";
import { storedMediaOf } from "@/lib/content/media/attach";
import { preparePost, type NewPost } from "@/lib/content/posts/add-posts";
import type { Post } from "@/lib/content/posts/post";
import type { Version } from "@/lib/content/posts/versions";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import type { PreparedTexts } from "./prepare-texts";
import type { ItemRecord } from "./record";
import { checkLinks, linkedRef, refOfLink, targetOf, type RefKey } from "./refs";
import type { NewUpload } from "./write-uploads";

export interface Item {
  record: ItemRecord;
  post: NewPost;
  /** All of them, if it has more than one. */
  versions: Version[];
  uploads: NewUpload[];
}

export function itemFrom(
  record: ItemRecord,
  authorId: Id,
  byRef: Map<RefKey, Post>,
  { now, renderingOf }: { now: Date } & Pick<PreparedTexts, "renderingOf">,
): Item {
  const find = (ref: RefKey | undefined): Post | undefined => (ref ? byRef.get(ref) : undefined);
  checkLinks(record, (ref) => {
    const post = find(ref);
    return post && targetOf(post);
  });
  const target = find(linkedRef(record));

  // Nothing may appear before the scheduled post that it answers.
  const notBefore = target?.status === "scheduled" ? target.publishedAt.getTime() : 0;
  const publishedAt = new Date(Math.max(record.publishedAt ?? now.getTime(), notBefore));
  const { uploads, mediaOf } = uploadsOf(record, authorId, publishedAt);
  const isComment = record.type === "post" && record.parent !== undefined;
  const post = preparePost({
    authorId,
    body: record.body,
    rendered: renderingOf(record.body),
    media: mediaOf(record.media),
    publishedAt,
    thread: record.type === "thread" ? "new" : isComment ? undefined : target,
    parent: isComment ? target : undefined,
    audience: record.type === "post" ? record.audience : undefined,
    location: record.type === "post" && !target ? record.place : undefined,
  });
  setStatus(post, record, target);

  const versions = (record.versions ?? []).map(
    ({ body, media, writtenAt, wasPublic, staffReason }, index) => ({
      postId: post.id,
      number: index + 1,
      body,
      ...renderingOf(body),
      media: mediaOf(media),
      writtenAt: new Date(writtenAt),
      wasPublic,
      staffReason: staffReason ?? null,
    }),
  );
  post.version = versions.length + 1;
  post.reason = record.moderatorNote ?? null;
  post.staffReason = record.staffReason;
  post.editedAt = record.editedAt === undefined ? undefined : new Date(record.editedAt);
  if (versions.length > 0) {
    const {
      id: postId,
      version: number,
      body,
      html,
      tags,
      media,
      wasPublic,
      staffReason = null,
      editedAt: writtenAt = publishedAt,
    } = post;
    versions.push({ postId, number, body, html, tags, media, wasPublic, staffReason, writtenAt });
  }
  post.poll = record.poll && pollOf(record.poll);
  post.card = record.card && cardOf(record.card, mediaOf);
  post.source = record.source;
  post.ref = record.ref;

  if (record.type === "post") {
    // Even the id of a post that was never public, or is for followers, is a secret.
    const idOf = (other: Post | undefined): Id | undefined =>
      other &&
      (other.wasPublic || !post.wasPublic) &&
      [null, post.followersOf].includes(other.followersOf)
        ? other.id
        : undefined;
    post.quoteOf = idOf(find(refOfLink(record, "quote")));
    post.repostOf = find(refOfLink(record, "repost"))?.id ?? null;
    post.replyTo = idOf(find(refOfLink(record, "replyTo")));
    post.replyToUrl = record.replyToUrl;
  }
  return { record, post, versions, uploads };
}

export function pollOf({
  options,
  multiple = false,
  closesAt,
  votes,
  voters,
}: NonNullable<ItemRecord["poll"]>): StoredPoll {
  const fewestVoters = multiple
    ? Math.max(...(votes ?? []))
    : (votes?.reduce((sum, it) => sum + it) ?? 0);
  return {
    options,
    multiple,
    closesAt: closesAt === undefined ? null : new Date(closesAt).toISOString(),
    unnamed: votes && { votes, voters: Math.max(voters ?? 0, fewestVoters) },
  };
}

/** A card without a title is for a link to the site that the records come from. */
function cardOf(
  { url, title, description = "", image }: NonNullable<ItemRecord["card"]>,
  mediaOf: (named: ItemRecord["media"]) => StoredMedia[],
): StoredCard | undefined {
  if (!title) return ownLinkOf(url);
  const [kept] = mediaOf(image ? [{ file: image }] : []).filter(({ kind }) => kind === "image");
  return { url, title, description, image: kept && { id: kept.id, file: kept.file } };
}

function setStatus(post: NewPost, record: ItemRecord, target: Post | undefined): void {
  const isPrivate = (record.type === "post" && record.private) || target?.status === "private";
  const answersCancelled =
    target && !target.wasPublic && !["scheduled", "private"].includes(target.status);
  if (isPrivate || answersCancelled || record.status) post.wasPublic = false;
  if (record.status) post.status = record.status;
  if (isPrivate) post.status = "private";
  if (answersCancelled || record.deleted) post.status = "deleted";
}

/** They are dated as their post is, and so do not count against today's allowance. */
export function uploadsOf(
  { stored }: ItemRecord,
  ownerId: Id,
  createdAt: Date,
): { uploads: NewUpload[]; mediaOf(named: ItemRecord["media"]): StoredMedia[] } {
  const uploads = new Map(
    [...(stored ?? [])].map(([name, it]) => [name, { ...it, id: newId(), ownerId, createdAt }]),
  );
  return {
    uploads: [...uploads.values()],
    mediaOf: (named = []) =>
      named.flatMap(({ file: name, alt = "" }) => {
        const upload = uploads.get(name);
        return upload ? storedMediaOf(upload, alt) : [];
      }),
  };
}
