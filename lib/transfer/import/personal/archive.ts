// What the archives of one person have in common: every post is a profile post of one owner.
import { ownedSource } from "@/lib/content/posts/owned-source";
import { MAX_AGE_MS } from "@/lib/discovery/feeds/recommended";
import { MAX_ALT_CHARACTERS, MAX_BIO_CHARACTERS, MAX_FILES } from "@/lib/platform/limits";
import { parseRecord, type Correction, type SiteRecord } from "@/lib/transfer/records/record";
import { refsOfAuthor } from "@/lib/transfer/records/refs";
import { sortOnDisk } from "../files/sort-on-disk";
import type { ReadOptions } from "../format";
import { cut, storable, type Author } from "../names";

export interface ArchivePost {
  at: string;
  ref: string;
  /** The post's number on its original site. Of two posts with the same date, the lower number came first. */
  number: string;
  time: number;
  body: string;
  media: { path: string; alt?: string }[];
  editTime?: number | null;
  private?: boolean;
  likes?: number;
  reposts?: number;
  replyTo?: string;
  replyToUrl?: string;
  correction?: Correction;
}

export interface Owner extends Author {
  /** The bio, in Markdown. */
  bio?: string;
  avatarPath?: string;
  /** The archive does not give the owner's name, so the name here is a placeholder. */
  isUnnamed?: boolean;
}

/** The values that name the owner in a record's `field`: the `--as` handle, or else the archive's own author. */
export function ownerAs(
  field: "handle" | "author" | "follower",
  owner: Author,
  { as }: ReadOptions,
): { handle: string; strangers: SiteRecord["strangers"] } {
  return as
    ? { handle: as, strangers: {} }
    : { handle: owner.handle, strangers: { [field]: owner.stranger } };
}

const compare = (one: ArchivePost, other: ArchivePost): number =>
  one.time - other.time ||
  one.number.length - other.number.length ||
  Number(one.number > other.number) - Number(one.number < other.number);

/** Nobody can check the counts that a member brings, so they are kept only where they cannot lift a post into a feed. */
const isTooOldToRank = (time: number): boolean => time < Date.now() - MAX_AGE_MS;

/** Yields records oldest first, so a reply follows what it answers. `ownerOf` is called after all posts are read. */
export async function* recordsOf(
  format: string,
  posts: AsyncIterable<ArchivePost>,
  ownerOf: (oldest: ArchivePost) => Owner | Promise<Owner>,
  options: ReadOptions,
): AsyncGenerator<SiteRecord> {
  const { as } = options;
  // The account may have been made by an import of this same archive, and claimed since.
  const claimed = as ? await refsOfAuthor(as, format) : undefined;
  const sourceOf = (ref: string): string =>
    !as || claimed?.has(ref) ? format : ownedSource(as, format);

  let owner: Owner | undefined;
  for await (const post of sortOnDisk(posts, compare)) {
    const { at, time, editTime, number, body, media, correction, ...fields } = post;
    if (!owner) {
      owner = await ownerOf(post);
      if (!options.uploader) yield accountOf(owner, at, options);
    }
    const { handle: author, strangers } = ownerAs("author", owner, options);
    const files = media.slice(0, MAX_FILES);
    options.warn("bad_file", media.length - files.length);
    const input = {
      ...fields,
      ...(options.uploader && !isTooOldToRank(time) && { likes: undefined, reposts: undefined }),
      type: "post",
      source: sourceOf(post.ref),
      sources: post.replyTo ? { replyTo: sourceOf(post.replyTo) } : undefined,
      author,
      body: storable(body),
      publishedAt: new Date(time).toISOString(),
      editedAt: editTime ? new Date(editTime).toISOString() : undefined,
      media: files.map(({ alt }, index) => ({
        file: `${index}`,
        alt: cut(storable(alt ?? ""), MAX_ALT_CHARACTERS),
      })),
    };
    const paths =
      files.length > 0
        ? Object.fromEntries(files.map(({ path }, index) => [index, path]))
        : undefined;
    const record = await options.readItem(at, () => parseRecord(input, at));
    if (record) yield Object.assign(record, { strangers, paths, correction });
  }
}

/** The owner's account record, which fills in only the fields that the account has left blank. */
function accountOf(owner: Owner, at: string, options: ReadOptions): SiteRecord {
  const { handle, strangers } = ownerAs("handle", owner, options);
  const { bio, avatarPath, stranger } = owner;
  const fields = {
    name: owner.isUnnamed ? undefined : stranger.name,
    bio: bio && cut(storable(bio), MAX_BIO_CHARACTERS),
  };
  const record = parseRecord(
    { type: "account", handle, ...fields, avatar: avatarPath && "avatar" },
    at,
  );
  return { ...record, strangers, paths: avatarPath ? { avatar: avatarPath } : undefined };
}
