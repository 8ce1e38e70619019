import { isAdmin } from "@/lib/access/roles";
import type { Role } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { lockAccounts, setRole } from "@/lib/accounts/standing";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { byId } from "@/lib/platform/collections";
import { Refusal, found } from "@/lib/platform/errors";
import { transaction } from "@/lib/platform/postgres/database";
import { revokeInvitationsBy } from "@/lib/sign-in/invitations/manage";
import { writeLog } from "@/lib/site/audit-log/write-log";

/** Nobody changes their own role, and two cannot demote each other at once, so an admin always remains. */
export async function changeRole(admin: Member, handle: string, to: Role): Promise<void> {
  const { id } = await getAccount(handle);
  if (id === admin.id) {
    throw new Refusal("forbidden", "Another admin must change your role.", { detail: "own_role" });
  }
  await transaction(async () => {
    const both = byId(await lockAccounts([admin.id, id]));
    authorize(isAdmin(found(both.get(admin.id), "account")), "Only an admin may do this.");
    const from = both.get(id)?.role;
    if (from === to) return;
    // Or they would keep links that only their old role could make.
    if (!isAdmin({ role: to })) await revokeInvitationsBy(id);
    await setRole([id], to);
    await writeLog(admin, { action: "set_role", accountId: id, details: { from, to } });
  });
}
