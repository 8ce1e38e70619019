import { z } from "zod";
import type { Member } from "@/lib/accounts/viewer";
import { changeLists } from "@/lib/lists/change-lists";
import { byId } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import { transaction } from "@/lib/platform/postgres/database";
import { someOf } from "@/lib/platform/validation";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { withPosition } from "./arrange-forums";
import { getForum } from "./forum";
import { forumSettingsSchema, withSettings } from "./forum-settings";
import { lockForums, refuseIfTaken, saveForums } from "./save-forums";

export const editForumSchema = someOf(
  forumSettingsSchema.extend({
    position: z
      .int()
      .min(1)
      .describe("Moves it to this place among the forums that have its parent."),
  }),
);

/** If the slug changes, the old one still leads to the forum. */
export async function editForum(
  admin: Member,
  slug: string,
  { position, ...settings }: z.output<typeof editForumSchema>,
): Promise<void> {
  await transaction(async () => {
    const all = await lockForums();
    const { id } = await getForum(admin, slug);
    const forum = withSettings(found(byId(all).get(id), "forum"), settings, all);
    refuseIfTaken(
      forum.slug,
      all.filter((other) => other.id !== id),
    );

    const wanted = position
      ? withPosition(all, forum, position)
      : all.map((it) => (it.id === id ? forum : it));
    await changeLists(await saveForums(all, wanted));
    const { access = {}, slug: renamed, ...rest } = settings;
    const texts = Object.entries({ ...rest, ...access, position }).map(
      ([name, value]) => [name, value === null ? "—" : value?.toString()] as const,
    );
    const details = {
      ...Object.fromEntries(texts),
      forum: forum.slug,
      from: renamed && slug,
      to: renamed,
    };
    await writeLog(admin, { action: "edit_forum", details });
  });
}
