import { accounts } from "@/db/schema/accounts";
import { isMutedWithTitle, textsOf } from "@/lib/content/words/muted-words";
import { byId, groupBy } from "@/lib/platform/collections";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import type { Notice } from "./notify";

/** The kinds whose cause is a post by the actor. */
const OF_POSTS: Notice["kind"][] = ["reply", "mention", "thread"];

/** Those of the notices whose post, or its thread's title, has a word that the recipient has muted. */
export async function findMutedNotices(notices: Notice[]): Promise<Set<Notice>> {
  const muted = new Set<Notice>();
  const ofPosts = notices.filter(({ kind }) => OF_POSTS.includes(kind));
  if (ofPosts.length === 0) return muted;
  const recipients = byId(
    await db()
      .select({ id: accounts.id, words: accounts.mutedWords })
      .from(accounts)
      .where(
        isAnyOf(
          accounts.id,
          ofPosts.map(({ accountId }) => accountId),
          "bigint",
        ),
      ),
  );
  const byPost = groupBy(ofPosts, ({ cause }) => cause);
  for await (const post of textsOf([...byPost.keys()])) {
    for (const notice of byPost.get(post.id) ?? []) {
      const { accountId } = notice;
      const words = recipients.get(accountId)?.words ?? [];
      if (await isMutedWithTitle({ accountId, words }, post)) muted.add(notice);
    }
  }
  return muted;
}
