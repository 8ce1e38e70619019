// The site's content, or one account's, as records that `import` reads back.
import { and, eq, isNull, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { accounts } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { follows, shuns } from "@/db/schema/follows";
import { forums } from "@/db/schema/forums";
import type { Id } from "@/lib/ids/id";
import { db } from "@/lib/platform/postgres";
import { ownSource } from "@/lib/records/own-source";
import { isRealEmail } from "@/lib/sign-in/addresses";
import { exportFiles } from "./files";
import { exportMessages } from "./messages";
import { exportPosts } from "./posts";
import { after, scan, type Exported, type Scope } from "./scan";

const CHUNK_CHARACTERS = 64 * 1024;

/** As text, a record a line. With `account`, only what is theirs, and stand-ins for what that hangs from. */
export async function* exportSite(account?: Id): AsyncGenerator<string> {
  const scope: Scope = { account, source: await ownSource(), files: exportFiles() };
  let text = "";
  for (const part of [
    exportAccounts,
    exportForums,
    exportShuns,
    exportFollows,
    exportPosts,
    exportMessages,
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
    const { handle, name, bio, avatar, role, status, suspendedFor, createdAt } = account;
    if (avatar) yield* files(avatar);
    const standing = {
      role: role === "member" ? undefined : role,
      status: status === "active" ? undefined : status,
      suspendedFor: suspendedFor ?? undefined,
    };
    yield {
      type: "account",
      handle,
      name,
      bio: bio || undefined,
      avatar: avatar ?? undefined,
      email: email && isRealEmail(email) ? email : undefined,
      ...(!only && standing),
      createdAt: createdAt.toISOString(),
    };
  }
}

async function* exportForums({ account }: Scope): Exported {
  if (account) return;
  for (const { slug, name, description, createdAt } of await db()
    .select()
    .from(forums)
    .where(isNull(forums.deletedAt))
    .orderBy(forums.id))
    yield { type: "forum", slug, name, description, createdAt: createdAt.toISOString() };
}

const [one, other] = [alias(accounts, "one"), alias(accounts, "other")];
const areBothHere = and(isNull(one.deletedAt), isNull(other.deletedAt));

async function* exportShuns({ account }: Scope): Exported {
  const { accountId, targetId, kind, createdAt } = shuns;
  const all = scan((last?: Pick<typeof shuns.$inferSelect, "accountId" | "targetId" | "kind">) =>
    db()
      .select({ accountId, targetId, kind, createdAt, by: one.handle, target: other.handle })
      .from(shuns)
      .innerJoin(one, eq(one.id, accountId))
      .innerJoin(other, eq(other.id, targetId))
      .where(
        and(
          areBothHere,
          account ? eq(accountId, account) : undefined,
          after([accountId, targetId, kind], last && [last.accountId, last.targetId, last.kind]),
        ),
      )
      .orderBy(accountId, targetId, kind),
  );
  for await (const it of all)
    yield {
      type: it.kind === "mutes" ? "mute" : "block",
      account: it.by,
      target: it.target,
      createdAt: it.createdAt.toISOString(),
    };
}

async function* exportFollows({ account }: Scope): Exported {
  const { followerId, followeeId, createdAt } = follows;
  const isWanted = account ? or(eq(followerId, account), eq(followeeId, account)) : sql`true`;
  const all = scan((last?: { followerId: Id; followeeId: Id }) =>
    db()
      .select({ followerId, followeeId, createdAt, follower: one.handle, followee: other.handle })
      .from(follows)
      .innerJoin(one, eq(one.id, followerId))
      .innerJoin(other, eq(other.id, followeeId))
      .where(
        and(
          areBothHere,
          isWanted,
          after([followerId, followeeId], last && [last.followerId, last.followeeId]),
        ),
      )
      .orderBy(followerId, followeeId),
  );
  for await (const { follower, followee, createdAt } of all)
    yield { type: "follow", follower, followee, createdAt: createdAt.toISOString() };
}
