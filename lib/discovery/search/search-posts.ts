import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { posts } from "@/db/schema/posts";
import { searchIndex } from "@/db/schema/search";
import { isInAudienceSql } from "@/lib/access/audiences";
import { isShownSql } from "@/lib/access/sql";
import { handleSchema } from "@/lib/accounts/account";
import { getAccount } from "@/lib/accounts/find-account";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { getThread } from "@/lib/content/forums/present-threads";
import { withoutFolded } from "@/lib/content/markdown/excerpt";
import { keyOfPost } from "@/lib/content/posts/entries";
import { findOncePublic } from "@/lib/content/posts/post";
import { presentPosts } from "@/lib/content/posts/present-posts";
import type { PostView } from "@/lib/content/posts/view";
import { withoutMuted } from "@/lib/content/words/muted-words";
import { keysAmong } from "@/lib/discovery/feeds/keys";
import { defineList } from "@/lib/lists/define-list";
import type { Slot } from "@/lib/lists/page";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { itemOf, type Key } from "@/lib/platform/ids/key";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/limits";
import { rows } from "@/lib/platform/postgres/database";
import { opaqueParam } from "@/lib/platform/postgres/fragments";
import { isAmongIds, prepared } from "@/lib/platform/postgres/prepared";
import { letOthersRun } from "@/lib/platform/process/pacing";
import { byAuthor, inThread, MAX_SEARCHED_HTML, searchedText } from "./document";
import { findArrivals, findKeys } from "./find-keys";
import { highlight } from "./highlight";
import { indexNewest, searchList } from "./index-posts";
import { termsSchema, toTsquery, type Term } from "./terms";
import { hitSchema, type Hit } from "./view";

export const searchPosts = defineList({
  params: z.object({
    q: termsSchema,
    thread: idSchema.optional().describe("Only this thread's posts, and the comments on them."),
    author: handleSchema.optional().describe("Only this account's posts."),
  }),
  orders: ["newest"],
  value: hitSchema,
  async open({ q, thread, author }, _order, viewer: Viewer) {
    const parts = [toTsquery(q)];
    if (thread) parts.push(inThread((await getThread(viewer, thread)).id));
    if (author) parts.push(byAuthor((await getAccount(author)).id));
    const query = parts.join(" & ");
    const hidden = [...(await hiddenFrom(viewer))];
    return {
      list: searchList,
      catchUp: indexNewest,
      pull: (pin, span) => findKeys(query, pin, span),
      arrivals: (arrivals, span) => findArrivals(query, arrivals, span),
      sift: async (keys) =>
        withoutMuted(viewer, keysAmong(keys, await selectShown({ hidden, viewer: viewer.id, ids: keys.map(itemOf) }))),
      keyOf: (id) => keyOf(viewer, id),
    };
  },
  present: (viewer, ids, { q }) => presentHits(viewer, ids, q),
});

/** A post is left out between its edit and its indexing, so that no search tells what it used to say. */
const selectShown = prepared("shown_in_search", (db) =>
  db
    .select({ id: posts.id })
    .from(posts)
    .innerJoin(searchIndex, eq(searchIndex.postId, posts.id))
    .where(
      sql`${isAmongIds(posts.id)} and ${isShownSql(sql.placeholder("hidden"))}
        and ${isInAudienceSql(opaqueParam("viewer", "bigint"))} and search_index.version = posts.version`,
    ),
);

async function keyOf(viewer: Viewer, id: Id): Promise<Key | undefined> {
  const post = await findOncePublic(viewer, id);
  return post && keyOfPost(post);
}

async function presentHits(viewer: Viewer, ids: Id[], terms: Term[]): Promise<Slot<Hit>[]> {
  const hits: Slot<Hit>[] = [];
  let excerpts = 0;
  for (const slot of await presentPosts(viewer, ids)) {
    // A page of long posts takes a while, and other requests should not wait for all of it.
    await letOthersRun();
    if (slot.state !== "live") {
      hits.push({ state: slot.state });
      continue;
    }
    // The match may lie beyond an excerpt. Only an ordinary page's worth are read in full, to bound the work.
    const isReadAgain = slot.value.isExcerpt && ++excerpts <= DEFAULT_PAGE_SIZE;
    const html = (isReadAgain && (await findSearchedHtml(slot.value))) || slot.value.html;
    hits.push({ state: "live", value: await hitOf(slot.value, html, terms) });
  }
  return hits;
}

async function findSearchedHtml({ id, version }: PostView): Promise<string | undefined> {
  const [row] = await rows<{ html: string }>(
    sql`select left(html, ${MAX_SEARCHED_HTML}) as html from ${posts} where id = ${id} and version = ${version}`,
  );
  return row?.html;
}

async function hitOf(post: PostView, html: string, terms: Term[]): Promise<Hit> {
  const { id, threadId, threadTitle } = post;
  const title = id === threadId && threadTitle ? await highlight(threadTitle, terms) : null;
  const text = await highlight(searchedText(withoutFolded(html)), terms);
  return { ...post, highlights: { title, text } };
}
