import { sql } from "drizzle-orm";
import { forums, threads } from "@/db/schema/forums";
import { posts } from "@/db/schema/posts";
import { byId } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { opaqueParam } from "@/lib/platform/postgres/fragments";
import { preparedSql } from "@/lib/platform/postgres/prepared";
import type { Post } from "./post";

const selectClosed = preparedSql<{ root: Id; forum: Id }>(
  "closed_forums_of",
  sql`select root, forum.id as forum from unnest(${opaqueParam("roots", "bigint[]")}) as root,
      lateral (
        select forum_id from ${threads} where id = coalesce(
          (select id from ${threads} where id = root), (select thread_id from ${posts} where id = root)) offset 0
      ) as thread
      join ${forums} as forum on forum.id = thread.forum_id
    where is_closed`,
);

/** Gives the function that says which closed forum each of these posts is in now. They need not be stored yet. */
export async function closedForumsOf(some: Post[]): Promise<(post: Post) => Id | null> {
  const given = byId(some);
  /** Its thread, or else the post that it hangs from. */
  const rootOf = ({ threadId, ancestors: [top] }: Post): Id | undefined =>
    threadId ?? given.get(top ?? "")?.threadId ?? top;
  const roots = [...new Set(some.flatMap((post) => rootOf(post) ?? []))];
  const closed = roots.length > 0 ? await selectClosed({ roots }) : [];
  const forumOf = new Map(closed.map(({ root, forum }) => [root, forum]));
  return (post) => forumOf.get(rootOf(post) ?? "") ?? null;
}
