import { z } from "zod";
import { groups } from "@/db/schema/groups";
import { newId } from "@/lib/platform/ids/new-id";
import { MAX_NAME_CHARACTERS } from "@/lib/platform/limits";
import { tx } from "@/lib/platform/postgres/database";
import { slugSchema, visibleLineUpTo } from "@/lib/platform/validation";
import type { Group } from "./entries";
import { BUILT_IN_GROUPS } from "./read-groups";

export const newGroupSchema = z.strictObject({
  slug: slugSchema,
  name: visibleLineUpTo(MAX_NAME_CHARACTERS).optional(),
});
export type NewGroup = z.output<typeof newGroupSchema>;

/** Gives the groups whose slugs were free. The caller adds their entries in the same transaction. */
export async function insertGroups(wanted: NewGroup[]): Promise<Group[]> {
  const values = wanted.flatMap(({ slug, name = slug }) =>
    BUILT_IN_GROUPS.includes(slug) ? [] : { id: newId(), slug, name, createdAt: new Date() },
  );
  return values.length > 0
    ? tx().insert(groups).values(values).onConflictDoNothing().returning()
    : [];
}
