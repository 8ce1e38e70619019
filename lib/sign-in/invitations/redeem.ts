import { sql } from "drizzle-orm";
import { invitations } from "@/db/schema/invitations";
import { entryOfMember, membersList } from "@/lib/accounts/groups/entries";
import { insertMemberships } from "@/lib/accounts/groups/memberships";
import { groupsOf } from "@/lib/accounts/groups/read-groups";
import { changeStanding, lockAccounts, rosterList } from "@/lib/accounts/standing";
import { refuseUnlessActive, type Member } from "@/lib/accounts/viewer";
import { changeLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { findOffer, invitationOver, isOpenWith, type Offer } from "./invitation";

/**
 * Takes one use for the account, and adds it to the invitation's group. The update waits for every other taker,
 * and checks the row again. So uses are exact, and a transaction that fails gives its use back.
 */
export async function redeem(code: string, accountId: Id): Promise<void> {
  const [taken] = await tx()
    .update(invitations)
    .set({ uses: sql`uses + 1`, endedAt: sql`case when uses + 1 = max_uses then now() end` })
    .where(isOpenWith(code))
    .returning();
  if (!taken) throw invitationOver();
  const { group } = taken;
  const added = await insertMemberships(group ? [{ group, accountId }] : []);
  // A transaction locks its lists in one step, and `accept` goes on to change the roster.
  await lockLists([rosterList("pending"), ...added.map((it) => membersList(it.group))]);
  await changeLists({ add: added.map(entryOfMember) });
}

/** Whether the invitation would approve the member's sign-up, or add them to a group. */
export async function wouldGain(
  { id, status }: Pick<Member, "id" | "status">,
  { group }: Offer,
): Promise<boolean> {
  if (status === "pending") return true;
  return group !== null && !(await groupsOf(id)).some(({ slug }) => slug === group.slug);
}

/** For someone who has an account already. It takes no use if they would gain nothing. */
export function accept(member: Member, code: string): Promise<void> {
  return transaction(async () => {
    const account = found((await lockAccounts([member.id]))[0], "account");
    if (account.status !== "pending") refuseUnlessActive(account);
    const offer = await findOffer(code);
    if (!offer) throw invitationOver();
    if (!(await wouldGain(account, offer))) return;
    await redeem(code, member.id);
    if (account.status === "pending") await changeStanding([member.id], { status: "active" });
  });
}
