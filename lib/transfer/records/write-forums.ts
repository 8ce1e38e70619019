import { forums } from "@/db/schema/forums";
import { insertForums } from "@/lib/content/forums/create-forum";
import { entriesOfForum } from "@/lib/content/forums/entries";
import type { Entry } from "@/lib/lists/list";
import { uniqueBy } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { isAnyOf, tx } from "@/lib/platform/postgres/database";
import { GONE, is, type SiteRecord } from "./record";

export interface WrittenForums {
  idOf(slug: string): Id;
  /** The list entries of the new forums. */
  entries: Entry[];
  /** How many forum records made a forum. */
  applied: number;
}

/** Creates every forum that the records name. */
export async function writeForums(records: SiteRecord[]): Promise<WrittenForums> {
  const declared = records.filter(is("forum")).map(({ createdAt, ...forum }) => ({
    ...forum,
    createdAt: createdAt === undefined ? undefined : new Date(createdAt),
  }));
  const mentioned = records
    .filter(is("thread", "watch"))
    .map(({ forum: slug }) => ({ slug, deletedAt: slug === GONE ? new Date() : undefined }));
  const wanted = uniqueBy([...declared, ...mentioned], ({ slug }) => slug);
  const created = await insertForums(wanted);

  const slugs = wanted.map(({ slug }) => slug);
  const all = await tx()
    .select()
    .from(forums)
    .where(isAnyOf(forums.slug, slugs, "text"))
    .for("key share"); // As `holdForum` does.
  const ids = new Map(all.map(({ id, slug }) => [slug, id]));
  const declaredSlugs = new Set(declared.map(({ slug }) => slug));
  return {
    idOf: (slug) => found(ids.get(slug), "forum"),
    entries: created.flatMap(entriesOfForum),
    applied: created.filter(({ slug }) => declaredSlugs.has(slug)).length,
  };
}
