import { eq } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { accounts } from "@/db/schema/accounts";
import { accountNotes } from "@/db/schema/moderation";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { after, nameOrGone, scan, type Exported, type Scope } from "./scan";

const authors = alias(accounts, "authors");

/** Warnings and notes are the staff's records, so an account's own export has none. */
export async function* exportNotes(scope: Scope): Exported {
  if (scope.account) return;
  const { id, kind, text, createdAt } = accountNotes;
  const all = scan((last?: { id: Id }) =>
    db()
      .select({ id, kind, text, createdAt, account: accounts.handle, author: authors.handle })
      .from(accountNotes)
      .innerJoin(accounts, eq(accounts.id, accountNotes.accountId))
      .innerJoin(authors, eq(authors.id, accountNotes.authorId))
      .where(after([id], last && [last.id]))
      .orderBy(id),
  );
  for await (const { kind, account, author, text, createdAt } of all)
    yield {
      type: kind,
      account,
      author: nameOrGone(author),
      text,
      createdAt: createdAt.toISOString(),
    };
}
