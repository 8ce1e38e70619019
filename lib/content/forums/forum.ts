import { getTableColumns, isNull, sql, type SQL } from "drizzle-orm";
import { formerSlugs, forums } from "@/db/schema/forums";
import { selectForumRights, type ForumRights } from "@/lib/access/audiences";
import { canSeeForum } from "@/lib/access/forums";
import { refusalFor } from "@/lib/access/writing";
import type { Viewer } from "@/lib/accounts/viewer";
import { found } from "@/lib/platform/errors";
import { db, noteLocks, tx } from "@/lib/platform/postgres/database";
import type { Forum } from "./entries";

export { slugSchema } from "@/lib/platform/validation";

/** A forum with what the viewer may do in it. */
export type SeenForum = Forum & ForumRights;

/** Gives those of the forums that the viewer may see. */
export async function findForums(viewer: Viewer, filter: SQL): Promise<SeenForum[]> {
  const right = (name: keyof ForumRights): SQL<boolean> => sql`rights.${sql.identifier(name)}`;
  const rights = {
    mayRead: right("mayRead"),
    mayReply: right("mayReply"),
    mayStart: right("mayStart"),
    mayModerate: right("mayModerate"),
  };
  const all = await db()
    .select({ ...getTableColumns(forums), ...rights })
    .from(forums)
    .innerJoin(
      sql`(${selectForumRights(sql`${viewer.id}::bigint`, sql`${viewer.role}::text`)}) as rights`,
      sql`rights.id = ${forums.id}`,
    )
    .where(filter);
  return all.filter((forum) => canSeeForum(viewer, forum));
}

export const findAllForums = (viewer: Viewer): Promise<SeenForum[]> =>
  findForums(viewer, isNull(forums.deletedAt));

/** A slug that a forum has had before finds it too. */
const hasSlug = (slug: string): SQL =>
  sql`(${forums.slug} = ${slug} or ${forums.id} = (select forum_id from ${formerSlugs} where former_slugs.slug = ${slug}))`;

export async function getForum(viewer: Viewer, slug: string): Promise<SeenForum> {
  return found((await findForums(viewer, hasSlug(slug)))[0], "forum");
}

/** Loads the forum that a thread is going into. It cannot be deleted or closed until the transaction ends. */
export async function holdForum(viewer: Viewer, slug: string): Promise<SeenForum> {
  noteLocks("forums", [slug]);
  await tx().select({ id: forums.id }).from(forums).where(hasSlug(slug)).for("key share");
  const forum = await getForum(viewer, slug);
  if (!forum.mayStart) throw refusalFor("may_not_start");
  return forum;
}
