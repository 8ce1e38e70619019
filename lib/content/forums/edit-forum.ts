import { eq } from "drizzle-orm";
import type { z } from "zod";
import { forums } from "@/db/schema/forums";
import type { Member } from "@/lib/accounts/viewer";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { someOf } from "@/lib/platform/validation";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { createForumSchema } from "./create-forum";
import { getForum } from "./forum";
import { forgetForumLinks } from "./forum-links";

/** A forum's slug cannot change, because links contain it. */
export const editForumSchema = someOf(createForumSchema.omit({ slug: true }));

export async function editForum(
  admin: Member,
  slug: string,
  changes: z.output<typeof editForumSchema>,
): Promise<void> {
  const { id } = await getForum(admin, slug);
  await transaction(async () => {
    await tx().update(forums).set(changes).where(eq(forums.id, id));
    await writeLog(admin, { action: "edit_forum", details: { forum: slug, ...changes } });
  });
  forgetForumLinks();
}
