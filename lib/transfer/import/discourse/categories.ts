// Categories become forums, and their permissions the forums' access.
import { BUILT_IN_GROUPS } from "@/lib/accounts/groups/read-groups";
import type { Forum } from "@/lib/content/forums/entries";
import { slugSchema } from "@/lib/content/forums/forum";
import { OPEN_ACCESS, type ForumAccess } from "@/lib/content/forums/forum-settings";
import { MAX_DESCRIPTION_CHARACTERS, MAX_NAME_CHARACTERS } from "@/lib/platform/limits";
import { site as siteHere } from "@/lib/site/site";
import { slugOfCategory } from "@/lib/transfer/records/discourse-urls";
import { parseRecord, type SiteRecord } from "@/lib/transfer/records/record";
import { refuseAt } from "@/lib/transfer/records/refuse-at";
import type { SkipReason } from "@/lib/transfer/records/result";
import { findBySlugs, hasMoreReaders } from "@/lib/transfer/records/write-forums";
import type { ReadOptions } from "../format";
import { markingAnswers } from "../forum-for";
import { cut, storable } from "../names";
import type { Category, Site, Topic } from "./shapes";

const PERMISSIONS = { start: 1, reply: 2, read: 3 };
const UNCATEGORIZED = 1;
/** Discourse's automatic groups whose members are known without a list. Their names differ by language. */
const BUILT_IN: Record<string, string> = {
  0: "everyone",
  1: "staff",
  2: "staff",
  3: "staff",
  10: "members",
};
const ENGLISH_IDS = new Map(
  Object.entries({ everyone: 0, admins: 1, moderators: 2, staff: 3, trust_level_0: 10 }),
);

export function slugOfGroup(name: string, id: number | null | undefined): string {
  const known = BUILT_IN[id ?? ENGLISH_IDS.get(name) ?? ""];
  const slug = slugSchema.safeParse(name).data;
  // A group that merely has a built-in one's name must not stand for it.
  return known ?? (slug && !BUILT_IN_GROUPS.includes(slug) ? slug : `group-${id}`);
}

export const categoryOf = (topic: Topic): number => topic.category_id ?? UNCATEGORIZED;

export interface Categories {
  whySkipped(category: number): SkipReason | undefined;
  /** Gives the forums' records, and each category's slug. `used` has the categories with topics, and any names that posts give them. */
  forums(
    used: Map<number, string | undefined>,
  ): Promise<{ records: SiteRecord[]; slugOf(category: number): string }>;
}

export async function arrangeCategories(
  site: Site | undefined,
  options: ReadOptions,
): Promise<Categories> {
  const listed = new Map(site?.categories.map((it) => [it.id, it]));
  const isForMembers =
    site?.dogear?.needsLogin === true && (await siteHere.read()).access !== "members";

  /** The category, and then its parents. */
  function lineOf(id: number): Category[] {
    const line: Category[] = [];
    for (
      let it = listed.get(id);
      it && !line.includes(it);
      it = listed.get(it.parent_category_id ?? NaN)
    )
      line.push(it);
    return line;
  }
  const isRestricted = (id: number): boolean => lineOf(id).some((it) => it.read_restricted);

  function whySkipped(id: number): SkipReason | undefined {
    // A list leaves out the category for topics that have none, while that is switched off.
    if (site && !listed.has(id) && id !== UNCATEGORIZED) return "unknown_category";
    return options.forum && (isForMembers || isRestricted(id)) ? "restricted" : undefined;
  }

  function accessOf({ id, group_permissions: permissions }: Category): ForumAccess {
    const [start = [], reply = [], read = []] = Object.values(PERMISSIONS).map((most) =>
      permissions.flatMap((it) =>
        it.permission_type <= most ? slugOfGroup(it.group_name, it.group_id) : [],
      ),
    );
    const isOpen = read.length === 0 || read.includes("everyone");
    // Its readers are unknown.
    if (isOpen && isRestricted(id)) return { read: ["staff"], reply: ["staff"], start: ["staff"] };
    const asMembers = (groups: string[]): string[] => [
      ...new Set(groups.map((it) => (it === "everyone" ? "members" : it))),
    ];
    return {
      ...OPEN_ACCESS,
      ...(read.length > 0 && { reply: asMembers(reply), start: asMembers(start) }),
      read: isOpen ? [isForMembers ? "members" : "everyone"] : asMembers(read),
    };
  }

  const forums: Categories["forums"] = async (used) => {
    const { forum } = options;
    if (!site) options.warn("no_categories", used.size);
    if (forum) return { records: await markingAnswers(forum), slugOf: () => forum };
    const unlisted = [...used].flatMap(([id, name = `Category ${id}`]): Category[] =>
      listed.has(id) ? [] : [{ id, name, subcategory_ids: [], group_permissions: [] }],
    );
    // Here a subforum has no subforums, so a third level joins the second.
    const topOf = ({ id }: Category): Category | undefined => lineOf(id).slice(1).at(-1);
    const all = [...listed.values(), ...unlisted.sort((a, b) => a.id - b.id)].sort(
      (a, b) =>
        Number(!topOf(b)) - Number(!topOf(a)) ||
        (a.position ?? Infinity) - (b.position ?? Infinity) ||
        0,
    );
    const { slugs, forumOf } = await chooseSlugs(all);
    const slugOf = (id: number): string => slugs.get(id) ?? slugOfCategory(id);
    const records = all.map((category) => {
      const { id, name, description_text: description, color } = category;
      const [top, access, here] = [topOf(category), accessOf(category), forumOf(id)];
      if (here && hasMoreReaders(here, access.read))
        refuseAt(
          `category ${name}`,
          `only ${access.read.join(", ")} may read it, and its forum ${here.slug} has more readers. Change that forum's access, and import again`,
        );
      if (!here) options.noteForum(slugOf(id), access.read);
      const fields = {
        slug: slugOf(id),
        name: cut(storable(name.trim()), MAX_NAME_CHARACTERS) || slugOf(id),
        description: cut(storable(description ?? ""), MAX_DESCRIPTION_CHARACTERS),
        color: /^[\da-f]{6}$/i.test(color ?? "") ? `#${color}` : undefined,
        // A forum that is here stays where it is.
        parent: top && !here ? slugOf(top.id) : undefined,
        access,
        formerSlugs: [slugOfCategory(id)],
      };
      return parseRecord({ type: "forum", marksAnswers: true, ...fields }, `category ${name}`);
    });
    return { records, slugOf };
  };
  return { whySkipped, forums };
}

/** A category keeps the forum that an earlier import gave it, and never joins one that only shares its slug. */
async function chooseSlugs(
  all: Category[],
): Promise<{ slugs: Map<number, string>; forumOf(category: number): Forum | undefined }> {
  const choicesOf = ({ id, slug }: Category): string[] =>
    [slug, slug && `${slug}-${id}`].flatMap((it) => slugSchema.safeParse(it).data ?? []);
  const here = await findBySlugs(all.flatMap((it) => [slugOfCategory(it.id), ...choicesOf(it)]));
  const taken = new Set(here.keys());
  const slugs = new Map(
    all.map((it) => {
      const own = slugOfCategory(it.id);
      const slug = here.get(own)?.slug ?? choicesOf(it).find((choice) => !taken.has(choice)) ?? own;
      taken.add(slug);
      return [it.id, slug];
    }),
  );
  return { slugs, forumOf: (id) => here.get(slugOfCategory(id)) };
}
