import { changeLooks } from "@/lib/accounts/change-account";
import { getAccount } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { transaction } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { lockMember } from "./set-status";

export async function clearProfile(moderator: Member, named: string): Promise<void> {
  const { id, handle, name } = await getAccount(named);
  await transaction(async () => {
    await lockMember(id);
    await changeLooks(id, { name: handle, bio: "", avatar: null, banner: null, links: [] });
    await writeLog(moderator, { action: "clear_profile", accountId: id, details: { from: name } });
  });
}
