import { eq } from "drizzle-orm";
import { purges } from "@/db/schema/purges";
import { changeLooks } from "@/lib/accounts/change-account";
import { getAccount } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { blankLooks } from "./purge/profile";
import { lockMember } from "./set-status";

export async function clearProfile(moderator: Member, named: string): Promise<void> {
  const { id, handle, name } = await getAccount(named);
  await transaction(async () => {
    await lockMember(id);
    await changeLooks(id, blankLooks(handle));
    await tx().update(purges).set(blankLooks(handle)).where(eq(purges.accountId, id));
    await writeLog(moderator, { action: "clear_profile", accountId: id, details: { from: name } });
  });
}
