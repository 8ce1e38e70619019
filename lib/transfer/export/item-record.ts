import type { StoredCard, StoredMedia, StoredPoll } from "@/db/schema/posts";
import { showLocation } from "@/lib/content/posts/location";
import type { Version } from "@/lib/content/posts/versions";
import type { Id } from "@/lib/platform/ids/id";
import { GONE, LINKS, type RecordInput } from "@/lib/transfer/records/record";
import type { ItemRow } from "./load-items";
import { nameOrGone } from "./scan";

export interface Name {
  source: string;
  ref: string;
}

/** An imported post keeps its source and ref, so that a site that loads this export still recognises its archive. */
export const nameOf = (
  { id, source, ref }: Pick<ItemRow, "id" | "source" | "ref">,
  own: string,
): Name => (ref === null ? { source: own, ref: id } : { source: source ?? "", ref });

type Links = Partial<Record<(typeof LINKS)[number], Id | null>>;

/** The posts that an item links to. A stand-in keeps only its thread and its parent. */
export function linksOf(item: ItemRow, isStandIn: boolean): Links {
  const place = { thread: item.thread ? null : item.threadId, parent: item.parentId };
  return isStandIn
    ? place
    : { ...place, quote: item.quoteOf, repost: item.repostOf, replyTo: item.replyTo };
}

/** Without `versions` the record is a stand-in: a deleted post without text, there for other posts to refer to. */
export function recordOf(
  item: ItemRow,
  versions: Version[] | undefined,
  nameAt: (id: Id) => Name,
): RecordInput {
  const { source, ref } = nameAt(item.id);
  const common = {
    source: source || undefined,
    ref,
    author: nameOrGone(item.author),
    publishedAt: item.publishedAt.toISOString(),
    ...(versions ? contentOf(item, versions) : { body: "", deleted: true }),
    // An old URL may contain a title, so it is left out whenever the title is.
    oldUrl: ((versions ?? item.isThreadUp) && item.oldUrl) || undefined,
  };
  if (item.thread) {
    const { title, isLocked, pinnedAt } = item.thread;
    const shown = ((versions ?? item.isThreadUp) && title) || "—";
    const forum = item.forum === null ? GONE : nameOrGone(item.forum);
    return {
      type: "thread",
      forum,
      title: shown,
      ...common,
      locked: isLocked || undefined,
      pinnedAt: pinnedAt?.toISOString(),
    };
  }

  const ids = linksOf(item, !versions);
  const links = LINKS.flatMap((link) => (ids[link] ? [[link, nameAt(ids[link])] as const] : []));
  const elsewhere = links
    .filter(([, name]) => name.source !== source)
    .map(([link, name]) => [link, name.source] as const);
  return {
    type: "post",
    ...Object.fromEntries(links.map(([link, name]) => [link, name.ref])),
    ...common,
    sources: elsewhere.length > 0 ? Object.fromEntries(elsewhere) : undefined,
    replyToUrl: (versions && item.replyToUrl) ?? undefined,
    place: (versions && showLocation(item)) ?? undefined,
    audience: item.followersOf && !item.parentId ? "followers" : undefined,
    private: item.status === "private" || undefined,
    pinned: (versions && item.isPinned) || undefined,
    answer: (versions && item.isAnswer) || undefined,
  };
}

type Content = Omit<
  Extract<RecordInput, { type: "thread" }>,
  "type" | "author" | "forum" | "title"
>;

function contentOf(
  { body, media, poll, card, editedAt, status, reason, staffReason, views, unnamed }: ItemRow,
  versions: Version[],
): Content {
  const earlier = versions.map((it) => ({
    body: it.body,
    media: mediaOf(it.media),
    writtenAt: it.writtenAt.toISOString(),
    wasPublic: it.wasPublic,
    staffReason: it.staffReason ?? undefined,
  }));
  const isHeld = status === "draft" || status === "in_review" || status === "rejected";
  return {
    body,
    media: mediaOf(media),
    poll: poll ? pollOf(poll) : undefined,
    card: card ? cardOf(card) : undefined,
    editedAt: editedAt?.toISOString(),
    staffReason: staffReason ?? undefined,
    versions: earlier.length > 0 ? earlier : undefined,
    status: isHeld ? status : undefined,
    moderatorNote: (isHeld && reason) || undefined,
    views: views || undefined,
    likes: unnamed?.likes || undefined,
    reposts: unnamed?.reposts || undefined,
  };
}

function pollOf({ options, multiple, closesAt, unnamed }: StoredPoll): Content["poll"] {
  return { options, multiple: multiple || undefined, closesAt: closesAt ?? undefined, ...unnamed };
}

function cardOf(card: StoredCard): Content["card"] {
  if ("path" in card) return { url: card.url };
  const { url, title, description, image } = card;
  return { url, title, description: description || undefined, image: image?.file };
}

function mediaOf(media: StoredMedia[]): Content["media"] {
  if (media.length === 0) return undefined;
  return media.map(({ kind, file, preview, alt, name }) => ({
    file,
    name,
    preview: kind === "image" ? preview : undefined,
    alt: alt || undefined,
  }));
}
