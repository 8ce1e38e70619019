import type { Member } from "@/lib/accounts/viewer";
import { changeLists } from "@/lib/lists/change-lists";
import { transaction } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import type { ForumSettings } from "./forum-settings";
import { lockForums, newForum, refuseIfTaken, saveForums } from "./save-forums";

export async function createForum(admin: Member, settings: ForumSettings): Promise<void> {
  await transaction(async () => {
    const all = await lockForums();
    refuseIfTaken(settings.slug, all);
    await changeLists(await saveForums(all, [...all, newForum(settings, all)]));
    await writeLog(admin, { action: "create_forum", details: { forum: settings.slug } });
  });
}
