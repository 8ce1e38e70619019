import { eq } from "drizzle-orm";
import { dogEars, forumWatches, readMarkings, unreadIndex } from "@/db/schema/dog-ears";
import { dropLists } from "@/lib/lists/drop-lists";
import type { Id } from "@/lib/platform/ids/id";
import { tx } from "@/lib/platform/postgres/database";
import { changeReading, unreadList } from "./unread-index";

/** Deletes the dog-ears, watched forums and unread threads of an account that is marked as deleted. */
export function forgetReadingOf(account: Id): Promise<void> {
  return changeReading(account, async () => {
    for (const table of [dogEars, forumWatches, readMarkings, unreadIndex])
      await tx().delete(table).where(eq(table.accountId, account));
    await dropLists([unreadList(account)]);
    return [];
  });
}
