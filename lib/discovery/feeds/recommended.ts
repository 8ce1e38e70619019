// Each reader's own ranked list, made when they ask for it. Their pin holds it still from then on.
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { isPublished } from "@/lib/access/status";
import { mutualsOf, mutualsSchema } from "@/lib/accounts/relations/closeness";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import { readRelations } from "@/lib/accounts/relations/read-relations";
import { signedIn, type Member, type Viewer } from "@/lib/accounts/viewer";
import { storedCounts } from "@/lib/content/counters/read-counts";
import { isProfilePost, trendingList } from "@/lib/content/posts/entries";
import { findPosts, type Post } from "@/lib/content/posts/post";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { postSchema } from "@/lib/content/posts/view";
import { withoutMuted } from "@/lib/content/words/muted-words";
import { engagementOf, heatOf } from "@/lib/discovery/hot/heat";
import { changeLists } from "@/lib/lists/change-lists";
import { defineList } from "@/lib/lists/define-list";
import { namedList, type List, type Entry } from "@/lib/lists/list";
import { valuesOf, type Slot } from "@/lib/lists/page";
import { firstKeysOf } from "@/lib/lists/peek";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf, makeKey, type Key } from "@/lib/platform/ids/key";
import { READ_PATIENCE_MS } from "@/lib/platform/limits";
import { lockThing, unlessLocked } from "@/lib/platform/postgres/locks";
import { processState } from "@/lib/platform/process/runtime";
import { DAY_MS } from "@/lib/platform/time";
import { latestList } from "./latest";

const CANDIDATES_PER_SOURCE = 1000;
const MAX_POSTS = 200;
export const MAX_AGE_MS = 30 * DAY_MS;
const REFRESH_MS = 5 * 60_000;
const MAX_REMEMBERED_READERS = 10_000;

const recommendedList = (reader: Id): List => namedList(`recommended:${reader}`, { ranked: true });
export const recommendedContent = { kinds: ["recommended"] };

const recommendationSchema = z.object({
  ...postSchema.shape,
  reason: z.object({
    kind: z
      .enum(["followed", "popular"])
      .describe("Those you follow follow its author, or else many have engaged."),
    mutuals: mutualsSchema,
  }),
});
export type Recommendation = z.output<typeof recommendationSchema>;

export const refreshed = processState(
  "feeds.recommended",
  () =>
    new LRUCache<Id, true, Member>({
      max: MAX_REMEMBERED_READERS,
      ttl: REFRESH_MS,
      ignoreFetchAbort: true,
      fetchMethod: (_id, _stale, { context }) => refresh(context).then(() => true),
    }),
);

export const recommendedPosts = defineList({
  params: z.object({}),
  orders: ["hot"],
  value: recommendationSchema,
  async open(_params, _order, viewer: Viewer) {
    const member = signedIn(viewer);
    await refreshed().fetch(member.id, { context: member });
    return { list: recommendedList(member.id) };
  },
  async present(viewer, ids): Promise<Slot<Recommendation>[]> {
    const slots = await presentPosts(viewer, ids);
    const mutualsWith = await mutualsOf(
      signedIn(viewer),
      valuesOf(slots).map(({ author }) => author.id),
    );
    return slots.map((slot) => {
      if (slot.state !== "live") return slot;
      const mutuals = mutualsWith(slot.value.author.id);
      return {
        ...slot,
        value: {
          ...slot.value,
          reason: { kind: mutuals.count > 0 ? "followed" : "popular", mutuals },
        },
      };
    });
  },
});

async function refresh(member: Member): Promise<void> {
  const list = recommendedList(member.id);
  const due = await withoutMuted(member, await rank(member, await candidatesFor(member)));
  await unlessLocked(READ_PATIENCE_MS, async () => {
    // `lockLists` is avoided, because it would raise the list's version even if nothing has changed.
    await lockThing("relation", list.name);
    const [held = []] = await firstKeysOf([list], "desc", MAX_POSTS);
    const only = (keys: Key[], others: Key[]): Entry[] =>
      keys.filter((key) => !others.includes(key)).map((key) => ({ list, key }));
    await changeLists({ remove: only(held, due), add: only(due, held) });
  });
}

/** The newest and the hottest profile posts, other than those that home shows. */
async function candidatesFor(member: Member): Promise<Post[]> {
  const keys = await firstKeysOf([latestList, trendingList()], "desc", CANDIDATES_PER_SOURCE);
  const recent = (await findPosts(keys.flat().map(itemOf))).filter(
    (post) =>
      isProfilePost(post) &&
      isPublished(post) &&
      Date.now() - post.publishedAt.getTime() < MAX_AGE_MS,
  );
  const relations = await readRelations(member, [
    ...new Set(recent.map(({ authorId }) => authorId)),
  ]);
  const followed = relations.flatMap(({ id, following }) => (following ? id : []));
  const leftOut = new Set([member.id, ...followed, ...(await hiddenFrom(member))]);
  return recent.filter(({ authorId }) => !leftOut.has(authorId));
}

/** Ranks as a hot list does, with engagement multiplied by mutuals. A post with neither is left out. */
async function rank(member: Member, candidates: Post[]): Promise<Key[]> {
  const countsOf = await storedCounts(candidates.map(({ id }) => id));
  const mutualsWith = await mutualsOf(
    member,
    candidates.map(({ authorId }) => authorId),
  );
  const keys = candidates.flatMap(({ id, authorId, publishedAt }) => {
    const weight = (1 + engagementOf(countsOf(id))) * (1 + mutualsWith(authorId).count) - 1;
    return weight > 0 ? makeKey(heatOf(publishedAt, weight), id) : [];
  });
  return keys.sort().slice(-MAX_POSTS);
}
