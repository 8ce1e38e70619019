// Whether the place that a new post is for can take it.
import { sql } from "drizzle-orm";
import { threads } from "@/db/schema/forums";
import { isStaff } from "@/lib/accounts/roles";
import type { Member, Viewer } from "@/lib/accounts/viewer";
import { refuseIfBlocked } from "@/lib/follows/shuns";
import type { Id } from "@/lib/ids/id";
import { sizeColumn } from "@/lib/lists/peek";
import { byId } from "@/lib/platform/collections";
import { Refusal } from "@/lib/platform/errors";
import { MAX_COMMENT_DEPTH } from "@/lib/platform/limits";
import { preparedSql, unseen } from "@/lib/platform/prepared";
import { together } from "@/lib/platform/together";
import { threadList } from "@/lib/posts/lists";
import { findPost, type Post } from "@/lib/posts/post";
import { postToAnswer } from "@/lib/posts/post-to-answer";
import { refusalFor } from "./obstacles";

const selectThreads = preparedSql<{ id: Id; isLocked: boolean; size: number }>(
  "threads_to_reply_in",
  sql`select id, "isLocked", ${sizeColumn(sql`wanted.list`)}::int as size
    from unnest(${unseen("ids", "bigint[]")}, ${unseen("lists", "uuid[]")})
        as wanted (id, list),
      lateral (select is_locked as "isLocked" from ${threads} where id = wanted.id offset 0) as thread`,
);

const findThread = together("threads", async (wanted: Id[]) => {
  const ids = [...new Set(wanted)];
  const found = byId(await selectThreads({ ids, lists: ids.map((id) => threadList(id).id) }));
  return wanted.map((id) => found.get(id));
});

/** Gives how many posts it has. */
async function enterThread(author: Member, id: Id): Promise<number> {
  const thread = await findThread(id);
  if (thread?.isLocked && !isStaff(author)) throw refusalFor("locked");
  return thread?.size ?? 0;
}

export async function repliableThread(author: Member, id: Id): Promise<{ id: Id }> {
  if ((await enterThread(author, id)) === 0)
    throw new Refusal("not_found", "threadId: no such thread");
  return { id };
}

async function rootOf(post: Post): Promise<Post | undefined> {
  return post.ancestors[0] ? findPost(post.ancestors[0]) : post;
}

/** Whether a lock on the post's thread keeps the viewer from commenting on it. */
export async function isClosedTo(viewer: Viewer, post: Post): Promise<boolean> {
  const threadId = (await rootOf(post))?.threadId;
  if (!threadId || isStaff(viewer)) return false;
  return (await findThread(threadId))?.isLocked ?? false;
}

export async function commentablePost(author: Member, id: Id): Promise<Post> {
  const post = await postToAnswer(author, id, "parentId");
  const root = await rootOf(post);
  if (root && root !== post) await refuseIfBlocked(author, root.authorId);
  if (root?.threadId) await enterThread(author, root.threadId);
  if (post.ancestors.length >= MAX_COMMENT_DEPTH) {
    const problem = `comments nest at most ${MAX_COMMENT_DEPTH} deep`;
    throw new Refusal("invalid_request", `parentId: ${problem}`);
  }
  return post;
}
