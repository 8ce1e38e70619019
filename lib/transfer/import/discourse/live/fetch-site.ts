// The categories of a running forum and, with an admin's key, its members and groups.
import { z } from "zod";
import { BUILT_IN_GROUPS } from "@/lib/accounts/groups/read-groups";
import { Refusal } from "@/lib/platform/errors";
import { slugOfGroup } from "../categories";
import {
  categoryListSchema,
  categorySchema,
  groupSchema,
  memberSchema,
  personSchema,
  type Category,
  type Group,
  type Member,
} from "../shapes";
import { allPages, isAbsent, unlessAbsent, type Client } from "./client";

const MEMBERS_PER_PAGE = 200;

export async function fetchCategories(client: Client): Promise<Category[]> {
  const { address, key } = client.forum;
  try {
    return (await client.get("/categories.json?include_subcategories=true", categoryListSchema))
      .categories;
  } catch (error) {
    if (!isAbsent(error)) throw error;
    const cause = key
      ? "or it does not accept the key and its user name"
      : "or it is only for its members, and needs an admin's key";
    throw new Refusal(
      "invalid_request",
      `${(error as Error).message} Either ${address} is no Discourse forum, ${cause}.`,
    );
  }
}

/** Whether a visitor is turned away. Ask it first: a redirect, as from http to https, then shows before the key is sent. */
export async function needsLogin(asVisitor: Client): Promise<boolean> {
  return !(await unlessAbsent(asVisitor.get("/categories.json", categoryListSchema)));
}

/** Adds the categories that the list only refers to and, with a key, each one's permissions. */
export async function completeCategories(
  client: Client,
  listed: Category[],
  used: number[],
): Promise<Category[]> {
  const all = new Map(listed.map((it) => [it.id, it]));
  const wanted = new Set([...all.keys(), ...used]);
  for (const id of wanted) {
    const isEnough = all.has(id) && !client.forum.key;
    const shown = isEnough
      ? undefined
      : await unlessAbsent(
          client.get(`/c/${id}/show.json`, z.object({ category: categorySchema })),
        );
    if (shown) all.set(id, { ...all.get(id), ...shown.category });
    const { parent_category_id: parent, subcategory_ids: children = [] } = all.get(id) ?? {};
    for (const relative of parent ? [parent, ...children] : children) wanted.add(relative);
  }
  return [...all.values()];
}

/** Gives undefined if the key is not an admin's. */
export function fetchMembers(client: Client): Promise<Member[] | undefined> {
  return unlessAbsent(
    allPages((page) =>
      client.get(
        `/admin/users/list/active.json?show_emails=true&order=created&asc=true&page=${page + 1}`,
        z.array(memberSchema),
      ),
    ),
  );
}

/** The forum's own groups, and those of its trust levels that a category names. */
export async function fetchGroups(client: Client, categories: Category[]): Promise<Group[]> {
  const named = new Set(
    categories.flatMap((it) => it.group_permissions.map(({ group_name: name }) => name)),
  );
  const listSchema = z.object({ groups: z.array(groupSchema) });
  const all = await allPages(
    async (page) =>
      (await unlessAbsent(client.get(`/groups.json?page=${page}`, listSchema)))?.groups ?? [],
  );

  const groups: Group[] = [];
  for (const group of all) {
    if (
      (group.automatic && !named.has(group.name)) ||
      BUILT_IN_GROUPS.includes(slugOfGroup(group.name, group.id))
    )
      continue;
    const members = await allPages(async (_, offset) => {
      const path = `/groups/${encodeURIComponent(group.name)}/members.json?limit=${MEMBERS_PER_PAGE}&offset=${offset}`;
      return (
        (await unlessAbsent(client.get(path, z.object({ members: z.array(personSchema) }))))
          ?.members ?? []
      );
    });
    groups.push({ ...group, members });
  }
  return groups;
}
