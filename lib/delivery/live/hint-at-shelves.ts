import { shelfList, SHELVES } from "@/lib/content/posts/entries";
import { findPosts } from "@/lib/content/posts/post";
import type { Consumer } from "@/lib/platform/jobs/events";
import { hintsAt, sendHints } from "./hints";

/** Keeps an author's open Drafts page current, as when a scheduled post falls due. */
export const hintAtShelves: Consumer = {
  name: "hint_at_shelves",
  events: ["post.unshelved"],
  async run({ ids }) {
    const mentions = (await findPosts(ids)).flatMap(({ id, authorId }) =>
      SHELVES.map((shelf) => ({ list: shelfList(shelf, authorId), id })),
    );
    await sendHints(hintsAt(mentions));
  },
};
