import { batchesOf } from "@/lib/content/posts/batches";
import { postIdsAfter } from "@/lib/content/posts/post";
import { hintAtEntries } from "@/lib/delivery/live/hints";
import { changeLists } from "@/lib/lists/change-lists";
import type { ListContent } from "@/lib/lists/check/check-content";
import { liveKeysAt } from "@/lib/lists/peek";
import type { Id } from "@/lib/platform/ids/id";
import { COMINGS_AND_GOINGS, isBehind, type Consumer } from "@/lib/platform/jobs/events";
import { transaction } from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";
import { hotEntriesOf, type HotEntry } from "./hot-entries";

/** A job reranks, because otherwise every like on the site would queue for the Trending list. */
export const rerankPosts: Consumer = {
  name: "rerank_posts",
  // An edit moves nothing, but the readers of a hot list must hear of it.
  events: [
    ...COMINGS_AND_GOINGS,
    "post.counted",
    "post.edited",
    "thread.changed",
    "thread.upgraded",
  ],
  async run({ ids }) {
    for (const batch of await batchesOf(ids)) {
      const touched = await transaction(() => rerank(batch));
      await hintAtEntries(touched);
    }
  },
};

/** Reranks run one at a time, so that an older score cannot be written after a newer one. */
export async function lockRanks(): Promise<void> {
  await lockWork("rerank");
}

/** Gives the entries that the items have, or have just left. */
async function rerank(ids: Id[]): Promise<HotEntry[]> {
  await lockRanks();
  const entries = await hotEntriesOf(ids);
  const keys = await liveKeysAt(entries);
  const remove = entries.filter(({ key, isDue }, at) => keys[at] && !(isDue && keys[at] === key));
  const add = entries.filter(({ key, isDue }, at) => isDue && keys[at] !== key);
  await changeLists({ remove, add });
  return entries.filter(({ isDue }, at) => isDue || keys[at]);
}

async function dueEntriesOf(ids: Id[]): Promise<HotEntry[]> {
  return (await hotEntriesOf(ids)).filter(({ isDue }) => isDue);
}

export const hotContent: ListContent = {
  kinds: [
    "trending",
    "profile-hot",
    "comments-hot",
    "top-comments-hot",
    "forum-hot",
    "threads-hot",
  ],
  isBehind: () => isBehind(rerankPosts),
  async scan(after, limit) {
    const ids = await postIdsAfter(after, limit);
    return { entries: await dueEntriesOf(ids), next: ids.at(-1) ?? null };
  },
  entriesOf: (mentions) => dueEntriesOf(mentions.map(({ item }) => item)),
};
