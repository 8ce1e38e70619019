import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { reactions } from "@/db/schema/reactions";
import { canSeeLikers } from "@/lib/access/posts";
import { accountSchema } from "@/lib/accounts/account";
import { presentVisibleAccounts } from "@/lib/accounts/relations/list-definitions";
import type { Viewer } from "@/lib/accounts/viewer";
import type { MergeListener } from "@/lib/content/counters/merge";
import { hasQueuedChanges } from "@/lib/content/counters/queue";
import { visibleTo } from "@/lib/content/posts/visible-to";
import { changeLists } from "@/lib/lists/change-lists";
import { defineList } from "@/lib/lists/define-list";
import { namedList, type List, type Entry } from "@/lib/lists/list";
import { uniqueBy } from "@/lib/platform/collections";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { makeKey } from "@/lib/platform/ids/key";
import { reactionContent } from "./reaction-content";

const MAX_WAIT_MS = 2000;
const WAIT_STEP_MS = 50;

const likersList = (post: Id): List => namedList(`likers:${post}`);

function entryOf(post: Id, liker: Id, likedAt: Date): Entry {
  return { list: likersList(post), key: makeKey(likedAt.getTime(), liker) };
}

export const postLikers = defineList({
  params: z.object({ id: idSchema }),
  orders: ["newest", "oldest"],
  value: accountSchema,
  async open({ id }, _order, viewer: Viewer) {
    await visibleTo(viewer, { id }, canSeeLikers);
    if (viewer.id !== null) await ownLikeMerged(id, viewer.id);
    return { list: likersList(id) };
  },
  present: presentVisibleAccounts,
});

/** Whoever has just liked a post expects to be among its likers, and the next merge is a second away. */
async function ownLikeMerged(item: Id, actor: Id): Promise<void> {
  for (let waited = 0; waited < MAX_WAIT_MS; waited += WAIT_STEP_MS) {
    if (!(await hasQueuedChanges({ counter: "likes", item, actor }))) return;
    await sleep(WAIT_STEP_MS);
  }
}

/** Likers are listed as likes are merged, because otherwise all likes of a post would queue for its list. */
export const listLikers: MergeListener = async (changes) => {
  const likes = changes.flatMap(({ counter, item, actor, dated, delta }) =>
    counter === "likes" && actor
      ? { pair: `${item}:${actor}`, delta, ...entryOf(item, actor, dated) }
      : [],
  );
  const latest = uniqueBy(likes.toReversed(), ({ pair }) => pair);
  await changeLists({ remove: latest, add: latest.filter(({ delta }) => delta > 0) });
};

export const likerContent = reactionContent({
  kind: "likers",
  owner: "postId",
  isListed: () => eq(reactions.kind, "likes"),
  entriesOf: ({ postId, accountId, createdAt }) => [entryOf(postId, accountId, createdAt)],
  isBehind: () => hasQueuedChanges({ counter: "likes" }),
});
