import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import type { Id } from "@/lib/ids/id";
import { found } from "@/lib/platform/errors";
import { db } from "@/lib/platform/postgres";
import { findOncePublic } from "./post-lists";

/** The path of the page that shows a post in its place, or shows where it stood. */
export async function locatePost(id: Id): Promise<string> {
  const { threadId, ancestors, authorId } = found(await findOncePublic(id), "post");
  if (threadId) return `/t/${threadId}?around=${id}`;
  if (ancestors[0]) return `/p/${ancestors[0]}/comments?around=${id}`;

  const [author] = await db().select().from(accounts).where(eq(accounts.id, authorId));
  return `/u/${found(author, "account").handle}?around=${id}`;
}
