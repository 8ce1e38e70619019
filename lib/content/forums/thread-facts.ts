// Reads what `lib/access/writing.ts` needs to know about threads, in one query.
import { sql } from "drizzle-orm";
import { forums, threads } from "@/db/schema/forums";
import { selectForumRights } from "@/lib/access/audiences";
import type { ThreadFacts } from "@/lib/access/writing";
import { threadList } from "@/lib/content/posts/entries";
import type { Post } from "@/lib/content/posts/post";
import { sizeColumn } from "@/lib/lists/peek";
import { uniqueBy } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { preparedSql, opaqueParam } from "@/lib/platform/postgres/prepared";
import type { ThreadOf } from "./hold-threads";

/** An account that is about to write in a thread. */
export interface Writer {
  thread: Id;
  author: Id;
}

const selectThreads = preparedSql<ThreadFacts & Writer>(
  "threads_to_reply_in",
  sql`select wanted.thread, wanted.author, is_locked as "isLocked", ${sizeColumn(sql`wanted.list`)}::int as size,
      (select deleted_at is not null from ${forums} where id = forum_id) as "isForumDeleted",
      "mayRead", "mayReply", "mayStart", "mayModerate"
    from unnest(${opaqueParam("threads", "bigint[]")}, ${opaqueParam("authors", "bigint[]")},
        ${opaqueParam("lists", "uuid[]")}) as wanted (thread, author, list),
      lateral (select is_locked, forum_id from ${threads} where id = wanted.thread offset 0) as stored,
      lateral (
        select * from (${selectForumRights(sql`wanted.author`)}) as rights where id = stored.forum_id offset 0
      ) as rights`,
);

const pairOf = ({ thread, author }: Writer): string => `${thread} ${author}`;

/** Gives the function that finds the facts for each of these writers. */
export async function readThreadFacts(
  all: Writer[],
): Promise<(writer: Writer) => ThreadFacts | undefined> {
  const wanted = uniqueBy(all, pairOf);
  const [ids, authors] = [wanted.map(({ thread }) => thread), wanted.map(({ author }) => author)];
  const lists = ids.map((id) => threadList(id).id);
  const loaded = ids.length > 0 ? await selectThreads({ threads: ids, authors, lists }) : [];
  const facts = new Map(loaded.map((it) => [pairOf(it), it]));
  return (writer) => facts.get(pairOf(writer));
}

/** Gives the function that finds the facts for each post's author, in the post's thread if it has one. */
export async function readThreadsOf(
  posts: Post[],
  threadOf: ThreadOf,
): Promise<(post: Post) => ThreadFacts | undefined> {
  const writerOf = (post: Post): Writer => ({
    thread: threadOf(post) ?? "",
    author: post.authorId,
  });
  const factsOf = await readThreadFacts(posts.filter(threadOf).map(writerOf));
  return (post) => factsOf(writerOf(post));
}
