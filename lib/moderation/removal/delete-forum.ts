import { and, eq, inArray } from "drizzle-orm";
import { forumWatches } from "@/db/schema/dog-ears";
import { formerSlugs, forumModerators, forums, threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import type { Member } from "@/lib/accounts/viewer";
import { entriesOfForum } from "@/lib/content/forums/entries";
import { getForum } from "@/lib/content/forums/forum";
import { forgetForumLinks } from "@/lib/content/forums/forum-links";
import { lockForums } from "@/lib/content/forums/save-forums";
import { statusesBefore } from "@/lib/content/posts/lifecycle";
import { changeLists } from "@/lib/lists/change-lists";
import { Refusal } from "@/lib/platform/errors";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { tombstoneOf } from "./tombstone";

export async function deleteForum(admin: Member, slug: string): Promise<void> {
  await transaction(async () => {
    const all = await lockForums();
    const forum = await getForum(admin, slug);
    if (all.some(({ parentId }) => parentId === forum.id))
      throw new Refusal("conflict", "This forum still has a subforum.", {
        detail: "has_subforums",
      });
    // Change the slug first, because that waits for any thread that is being started.
    const tombstone = { slug: tombstoneOf(forum.id), deletedAt: new Date() };
    await tx().update(forums).set(tombstone).where(eq(forums.id, forum.id));

    const [post] = await tx()
      .select({ threadId: posts.threadId })
      .from(posts)
      .innerJoin(threads, eq(threads.id, posts.threadId))
      .where(and(eq(threads.forumId, forum.id), inArray(posts.status, statusesBefore("take_down"))))
      .limit(1);
    if (post) {
      const message = `This forum still has the thread ${post.threadId}.`;
      throw new Refusal("conflict", message, { detail: "forum_not_empty" });
    }
    await tx().delete(forumWatches).where(eq(forumWatches.forumId, forum.id));
    await tx().delete(forumModerators).where(eq(forumModerators.forumId, forum.id));
    await tx().delete(formerSlugs).where(eq(formerSlugs.forumId, forum.id));
    await changeLists({ remove: entriesOfForum(forum) });
    await writeLog(admin, { action: "delete_forum", details: { forum: slug } });
  });
  forgetForumLinks();
}
