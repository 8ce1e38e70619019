// The site's content, or one account's, as records that `import` reads back.
import { and, eq, isNull } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { isStaff } from "@/lib/access/roles";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { isRealEmail } from "@/lib/sign-in/addresses";
import { ownSource } from "@/lib/transfer/records/own-source";
import { exportFiles } from "./files";
import { exportForums, exportGroups } from "./forums";
import { exportMessages } from "./messages";
import { exportNotes } from "./notes";
import { exportPosts } from "./posts";
import { exportFollows, exportShuns, exportWatches } from "./relations";
import { after, scan, type Exported, type Scope } from "./scan";
import { exportSettings } from "./settings";

const CHUNK_CHARACTERS = 64 * 1024;

/** Yields JSON lines. With `account`, only that account's content, and stand-ins for the posts that it refers to. */
export async function* exportSite(account?: Id): AsyncGenerator<string> {
  const scope: Scope = { account, source: await ownSource(), files: exportFiles() };
  let text = "";
  for (const part of [
    exportSettings,
    exportAccounts,
    exportGroups,
    exportForums,
    exportShuns,
    exportFollows,
    exportNotes,
    exportPosts,
    exportMessages,
    exportWatches,
  ]) {
    for await (const record of part(scope)) {
      text += `${JSON.stringify(record)}\n`;
      if (text.length < CHUNK_CHARACTERS) continue;
      yield text;
      text = "";
    }
  }
  yield text;
}

async function* exportAccounts({ account: only, files }: Scope): Exported {
  const all = scan((last?: { id: Id }) =>
    db()
      .select({ id: accounts.id, account: accounts, email: authUsers.email })
      .from(accounts)
      .leftJoin(authUsers, eq(authUsers.id, accounts.userId))
      .where(
        and(
          isNull(accounts.deletedAt),
          only ? eq(accounts.id, only) : undefined,
          after([accounts.id], last && [last.id]),
        ),
      )
      .orderBy(accounts.id),
  );
  for await (const { account, email } of all) {
    const { handle, name, bio, avatar, banner, links, role, status, suspendedFor, createdAt } =
      account;
    if (avatar) yield* files(avatar);
    if (banner) yield* files(banner);
    const standing = {
      role: isStaff({ role }) ? role : undefined,
      status: status === "active" ? undefined : status,
      suspendedFor: suspendedFor ?? undefined,
      suspendedUntil: account.suspendedUntil?.toISOString(),
    };
    yield {
      type: "account",
      handle,
      name,
      bio: bio || undefined,
      avatar: avatar ?? undefined,
      banner: banner ?? undefined,
      links: links.length > 0 ? links : undefined,
      approvesFollowers: account.approvesFollowers || undefined,
      mutedWords: account.mutedWords.length > 0 ? account.mutedWords : undefined,
      email: email && isRealEmail(email) ? email : undefined,
      ...(!only && { ...standing, origin: account.origin ?? undefined }),
      createdAt: createdAt.toISOString(),
    };
  }
}
