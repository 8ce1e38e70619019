import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { isPublished } from "@/lib/access/status";
import type { Viewer } from "@/lib/accounts/viewer";
import { isProfilePost, keyOfPost } from "@/lib/content/posts/entries";
import { findPosts, postColumns, type Post } from "@/lib/content/posts/post";
import { presentPosts } from "@/lib/content/posts/present-posts";
import { postSchema } from "@/lib/content/posts/view";
import { hintAtEntries } from "@/lib/delivery/live/hints";
import { changeLockedLists } from "@/lib/lists/change-lists";
import { lockLists } from "@/lib/lists/lock-lists";
import { tableContent } from "@/lib/lists/check/table-content";
import { defineList } from "@/lib/lists/define-list";
import { namedList, type Entry } from "@/lib/lists/list";
import { chunks } from "@/lib/platform/collections";
import { COMINGS_AND_GOINGS, isBehind, type Consumer } from "@/lib/platform/jobs/events";
import { db, transaction } from "@/lib/platform/postgres/database";
import { profilePostKeys } from "./keys";

const POSTS_PER_TRANSACTION = 2000;

export const latestList = namedList("latest");

export const latestPosts = defineList({
  params: z.object({}),
  orders: ["newest", "oldest"],
  value: postSchema,
  open: (_params, _order, viewer: Viewer) => ({
    list: latestList,
    formerKey: profilePostKeys(viewer),
  }),
  present: presentPosts,
});

const belongs = (post: Post): boolean =>
  isProfilePost(post) && post.repostOf === null && post.followersOf === null;
const entryOf = (post: Post): Entry => ({ list: latestList, key: keyOfPost(post) });

/** A job keeps Latest, because otherwise every profile post on the site would queue for its lock. */
export const listLatest: Consumer = {
  name: "list_latest",
  events: COMINGS_AND_GOINGS,
  async run({ ids }) {
    const own = (await findPosts(ids)).filter(belongs).map(({ id }) => id);
    for (const batch of chunks(own, POSTS_PER_TRANSACTION)) {
      const touched = await transaction(async () => {
        await lockLists([latestList]);
        // Read again under the lock, so that a slower job cannot put back what has been removed.
        const now = await findPosts(batch);
        const remove = now.filter((post) => !isPublished(post)).map(entryOf);
        await changeLockedLists({ remove, add: now.filter(isPublished).map(entryOf) });
        return now.map(entryOf);
      });
      await hintAtEntries(touched);
    }
  },
};

export const latestContent = {
  ...tableContent({
    kinds: ["latest"],
    id: posts.id,
    select: () => db().select(postColumns).from(posts),
    entriesOf: (post) => (belongs(post) && isPublished(post) ? [entryOf(post)] : []),
  }),
  isBehind: () => isBehind(listLatest),
};
