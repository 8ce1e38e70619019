// The traffic behind the demo's switch. The page requests each burst, so the traffic ends when the visitor leaves.
import { randomInt } from "node:crypto";
import { and, desc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { isPublished } from "@/lib/access/status";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { ANONYMOUS, authorize } from "@/lib/accounts/viewer";
import { getThread } from "@/lib/content/forums/present-threads";
import { profileList, threadList } from "@/lib/content/posts/entries";
import { profilePosts } from "@/lib/content/posts/list-definitions";
import { lockPost } from "@/lib/content/posts/post";
import { demoSetting } from "@/lib/lab/demo/demo";
import { DEMO_AUTHORS } from "@/lib/lab/demo/authors";
import { valuesOf } from "@/lib/lists/page";
import { firstKeysOf } from "@/lib/lists/peek";
import { found } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { itemOf } from "@/lib/platform/ids/key";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { db, transaction } from "@/lib/platform/postgres/database";
import { rateLimit } from "@/lib/platform/requests/rate-limit";
import { pullPosts } from "@/lib/publishing/pull-posts";
import { ingest } from "@/lib/transfer/records/ingest";
import { pastOf, perform, TRAFFIC_SOURCE, type Target } from "./perform";
import { planTraffic } from "./plan";

const BURST = {
  seconds: 1,
  rates: { posts: 1, ties: 1, backdated: 1, deletions: 1, likes: 4 },
  tieSize: 2,
};
const BURSTS_A_MINUTE = 120;
const DELETED_AMONG_LAST = 20;

export const watchedListSchema = z.union(
  [z.strictObject({ threadId: idSchema }), z.strictObject({ handle: handleSchema })],
  "Send either threadId or handle.",
);
export type WatchedList = z.output<typeof watchedListSchema>;

const admitBurst = rateLimit("bursts of the demo's traffic", BURSTS_A_MINUTE);

export async function sendDemoBurst(list: WatchedList): Promise<void> {
  found(await demoSetting.read(), "demo on this site");
  const target = await openTarget(list);
  await admitBurst();
  for (const write of planTraffic({ ...BURST, seed: randomInt(2 ** 31) }))
    await perform(write, target);
}

/** Only generated authors write, so a visitor can put no words into a member's mouth. */
async function openTarget(list: WatchedList): Promise<Target> {
  if ("threadId" in list) {
    const { id, publishedAt } = await getThread(ANONYMOUS, list.threadId);
    return targetOf(
      await generatedAuthor(DEMO_AUTHORS[randomInt(DEMO_AUTHORS.length)] ?? ""),
      id,
      publishedAt,
    );
  }
  const author = await generatedAuthor(list.handle);
  const { page } = await profilePosts.read(ANONYMOUS, { ...list, order: "oldest", limit: "1" });
  return targetOf(author, undefined, valuesOf(page.items)[0]?.publishedAt);
}

async function generatedAuthor(handle: string): Promise<{ id: Id; handle: string }> {
  authorize(DEMO_AUTHORS.includes(handle.toLowerCase()), "Only a generated profile takes traffic.");
  return getAccount(handle);
}

async function targetOf(
  author: { id: Id; handle: string },
  threadId: Id | undefined,
  firstPublishedAt: string | undefined,
): Promise<Target> {
  const isHere = threadId ? eq(posts.threadId, threadId) : isNull(posts.threadId);
  const isTraffic = and(eq(posts.source, TRAFFIC_SOURCE), isPublishedSql());
  const own = await db()
    .select({ id: posts.id })
    .from(posts)
    .where(and(eq(posts.authorId, author.id), isHere, isTraffic))
    .orderBy(desc(posts.id))
    .limit(DELETED_AMONG_LAST);
  const past = pastOf(firstPublishedAt);
  const list = threadId ? threadList(threadId) : profileList(author.id);
  const [newest = []] = await firstKeysOf([list], "desc", DEFAULT_PAGE_SIZE);
  return {
    author: author.handle,
    threadId,
    past,
    own: own.map(({ id }) => id),
    others: newest.map(itemOf),
    ingest,
    remove,
  };
}

function remove(id: Id): Promise<void> {
  return transaction(async () => {
    const post = found(await lockPost(id), "post");
    if (isPublished(post)) await pullPosts([post], "delete");
  });
}
