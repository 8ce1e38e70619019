import { z } from "zod";
import { forums } from "@/db/schema/forums";
import type { Member } from "@/lib/accounts/viewer";
import { changeLists } from "@/lib/lists/change-lists";
import { Refusal } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids/new-id";
import { MAX_DESCRIPTION_CHARACTERS, MAX_NAME_CHARACTERS } from "@/lib/platform/limits";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { filledTextUpTo, textUpTo } from "@/lib/platform/validation";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { entriesOfForum, type Forum } from "./entries";
import { slugSchema } from "./forum";
import { forgetForumLinks } from "./forum-links";

export const createForumSchema = z.strictObject({
  slug: slugSchema,
  name: filledTextUpTo(MAX_NAME_CHARACTERS).optional(),
  description: textUpTo(MAX_DESCRIPTION_CHARACTERS).optional(),
});

export type NewForum = z.output<typeof createForumSchema>;

export async function createForum(admin: Member, input: NewForum): Promise<void> {
  await transaction(async () => {
    const [forum] = await insertForums([input]);
    if (!forum) throw new Refusal("conflict", `slug: ${input.slug} is taken`);
    await changeLists({ add: entriesOfForum(forum) });
    await writeLog(admin, { action: "create_forum", details: { forum: forum.slug } });
  });
}

/** Gives the forums whose slugs were free. The caller adds their entries in the same transaction. */
export async function insertForums(
  wanted: (NewForum & { createdAt?: Date; deletedAt?: Date })[],
): Promise<Forum[]> {
  if (wanted.length === 0) return [];
  const now = new Date();
  const values = wanted.map(
    ({ slug, name = slug, description = "", createdAt = now, deletedAt }) => {
      return { id: newId(), slug, name, description, createdAt, deletedAt };
    },
  );
  const created = await tx().insert(forums).values(values).onConflictDoNothing().returning();
  if (created.length > 0) forgetForumLinks();
  return created;
}
