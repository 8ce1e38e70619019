import { and, eq } from "drizzle-orm";
import { accountNotes } from "@/db/schema/moderation";
import { insertNote } from "@/lib/moderation/notes/write-note";
import { tx } from "@/lib/platform/postgres/database";
import { isNote, type SiteRecord } from "./record";
import type { IdOf } from "./write-accounts";

/** Gives how many were new. A note is recognised by its account, date and text. Nobody is told of a warning. */
export async function writeNotes(records: SiteRecord[], idOf: IdOf): Promise<number> {
  let added = 0;
  for (const { type: kind, account, author, text, createdAt: time } of records.filter(isNote)) {
    const [accountId, createdAt] = [idOf({ handle: account }), new Date(time)];
    const isSame = and(
      eq(accountNotes.accountId, accountId),
      eq(accountNotes.createdAt, createdAt),
      eq(accountNotes.text, text),
    );
    if ((await tx().$count(accountNotes, isSame)) > 0) continue;
    await insertNote({ accountId, authorId: idOf({ handle: author }), kind, text, createdAt });
    added++;
  }
  return added;
}
