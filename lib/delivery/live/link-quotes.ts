import { batchesOf } from "@/lib/content/posts/batches";
import { entriesWhenPublished } from "@/lib/content/posts/entries";
import { findPosts, POSTS_PER_TRANSACTION } from "@/lib/content/posts/post";
import { findMisindexedReplies, indexQuotes } from "@/lib/content/quotes/index-quotes";
import type { Fault, Skipped } from "@/lib/lists/check/fault";
import { chunks } from "@/lib/platform/collections";
import { COMINGS_AND_GOINGS, isBehind, type Consumer } from "@/lib/platform/jobs/events";
import { snapshot } from "@/lib/platform/postgres/database";
import { hintsAt, sendHints } from "./hints";

/** Indexes what replies quote. It then hints at the quoted posts, because each shows who quotes it. */
export const linkQuotes: Consumer = {
  name: "link_quotes",
  events: [...COMINGS_AND_GOINGS, "post.edited", "post.moved"],
  async run({ ids }) {
    for (const batch of await batchesOf(ids)) {
      const quoted = await indexQuotes(batch);
      if (quoted.length === 0) continue;
      const mentions = (await findPosts(quoted)).flatMap((post) =>
        entriesWhenPublished(post).map(({ list }) => ({ list, id: post.id })),
      );
      await sendHints(hintsAt(mentions));
    }
  },
};

export async function* findWrongQuotes(skipped: Skipped): AsyncGenerator<Fault> {
  const wrong = await snapshot(async () => {
    if (!(await isBehind(linkQuotes))) return findMisindexedReplies();
    skipped.add("quotes");
    return [];
  });
  for (const ids of chunks(wrong, POSTS_PER_TRANSACTION)) {
    const others = ids.length > 1 ? ` and ${ids.length - 1} more` : "";
    yield {
      description: `The index of quotes is wrong about reply ${ids[0]}${others}.`,
      repair: () => linkQuotes.run({ ids }),
    };
  }
}
