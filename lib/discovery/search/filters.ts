// A search's parameters, and the rows of the index that they ask for.
import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { forums } from "@/db/schema/forums";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { findForums, getForum } from "@/lib/content/forums/forum";
import { getThread } from "@/lib/content/forums/present-threads";
import { dateSchema } from "@/lib/lists/query";
import { idSchema } from "@/lib/platform/ids/id";
import { HIGHEST_KEY, LOWEST_KEY, makeKey, type Key } from "@/lib/platform/ids/key";
import { slugSchema } from "@/lib/platform/validation";
import { matches } from "./find-keys";
import { byAuthor, inForum, inThread, WITH_MEDIA } from "./lexemes";
import type { RankedSearch } from "./relevance";
import { phraseOf, querySchema, toTsquery } from "./terms";

export const searchSchema = z.object({
  q: querySchema,
  thread: idSchema.optional().describe("Only this thread's posts, and the comments on them."),
  forum: slugSchema.optional().describe("Only what is in this forum or its subforums."),
  author: handleSchema.optional().describe("Only this account's posts."),
  in: z
    .literal("titles", "must be titles")
    .optional()
    .describe("Only threads whose title has the words."),
  has: z
    .literal("media", "must be media")
    .optional()
    .describe("Only posts with an image, a video or a file."),
  after: dateSchema.optional().describe("Only posts from this time on. A bare day starts in UTC."),
  before: dateSchema.optional().describe("Only posts before this time."),
});

const keyAt = (time: Date): Key => makeKey(Math.max(time.getTime(), 0), "0");

export async function openSearch(
  viewer: Viewer,
  params: z.output<typeof searchSchema>,
): Promise<RankedSearch> {
  const { q: query, thread, forum, author, has, after, before } = params;
  const words = toTsquery(query);
  const parts = [words, ...query.unwanted.map((term) => `!${phraseOf(term)}`)];
  if (thread) parts.push(inThread((await getThread(viewer, thread)).id));
  if (forum) parts.push(await withinForum(viewer, forum));
  if (author) parts.push(byAuthor((await getAccount(author)).id));
  if (has) parts.push(WITH_MEDIA);
  const all = parts.join(" & ");
  return {
    query,
    wanted: params.in
      ? { column: "title", query: words, filter: matches("words", all) }
      : { column: "words", query: all, filter: sql`true` },
    dates: {
      above: after ? keyAt(after) : LOWEST_KEY,
      below: before ? keyAt(before) : HIGHEST_KEY,
    },
  };
}

async function withinForum(viewer: Viewer, slug: string): Promise<string> {
  const forum = await getForum(viewer, slug);
  const family = [forum, ...(await findForums(viewer, eq(forums.parentId, forum.id)))];
  return `(${family.map(({ id }) => inForum(id)).join(" | ")})`;
}
