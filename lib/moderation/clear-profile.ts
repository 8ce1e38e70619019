import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { getAccount } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { writeLog } from "@/lib/audit-log/write-log";
import { transaction } from "@/lib/platform/postgres";
import { lockMember } from "./set-status";

export async function clearProfile(moderator: Member, named: string): Promise<void> {
  const { id, handle, name } = await getAccount(named);
  await transaction(async (tx) => {
    await lockMember(tx, id);
    await tx
      .update(accounts)
      .set({ name: handle, bio: "", avatar: null })
      .where(eq(accounts.id, id));
    await writeLog(moderator, { action: "clear_profile", accountId: id, details: { from: name } });
  });
}
