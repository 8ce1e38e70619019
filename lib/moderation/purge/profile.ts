// The row in `purges` marks an account as purged, and keeps its profile.
import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { purges } from "@/db/schema/purges";
import { changeLooks } from "@/lib/accounts/change-account";
import { lockAccounts } from "@/lib/accounts/standing";
import { lockCounters } from "@/lib/content/counters/queue";
import { rejoinBoards } from "@/lib/discovery/leaderboards/check-points";
import { leaveBoards } from "@/lib/discovery/leaderboards/points";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { transaction, tx } from "@/lib/platform/postgres/database";

type Looks = Omit<typeof purges.$inferSelect, "accountId" | "purgedAt">;

export const blankLooks = (handle: string): Looks => ({
  name: handle,
  bio: "",
  avatar: null,
  banner: null,
  links: [],
});

/** Empties the profile, and takes the account off the leaderboards. */
export function removeProfile(accountId: Id): Promise<void> {
  return transaction(async () => {
    const { handle, looks } = await lockLooks(accountId);
    const set = { ...looks, purgedAt: new Date() };
    await tx()
      .insert(purges)
      .values({ accountId, ...set })
      .onConflictDoUpdate({ target: purges.accountId, set });
    await changeLooks(accountId, blankLooks(handle));
    await leaveBoards(accountId);
  });
}

export function restoreProfile(accountId: Id): Promise<void> {
  return transaction(async () => {
    await changeLooks(accountId, (await lockLooks(accountId)).looks);
    await tx().delete(purges).where(eq(purges.accountId, accountId));
    await rejoinBoards(accountId);
  });
}

/** Gives the profile as it is now, with each blank field filled from what an earlier purge has kept. */
async function lockLooks(id: Id): Promise<{ handle: string; looks: Looks }> {
  await lockCounters();
  await lockAccounts([id]);
  const [row] = await tx()
    .select({ now: accounts, kept: purges })
    .from(accounts)
    .leftJoin(purges, eq(purges.accountId, accounts.id))
    .where(eq(accounts.id, id));
  const { now } = found(row, "account");
  const kept = row?.kept ?? now;
  const looks = {
    name: now.name === now.handle ? kept.name : now.name,
    bio: now.bio || kept.bio,
    avatar: now.avatar ?? kept.avatar,
    banner: now.banner ?? kept.banner,
    links: now.links.length > 0 ? now.links : kept.links,
  };
  return { handle: now.handle, looks };
}
