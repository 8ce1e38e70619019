import { eq, sql } from "drizzle-orm";
import { posts } from "@/db/schema/posts";
import { searchIndex } from "@/db/schema/search";
import { isInAudienceSql } from "@/lib/access/audiences";
import { isShownSql } from "@/lib/access/sql";
import { hiddenFrom } from "@/lib/accounts/relations/mutes-and-blocks";
import type { Viewer } from "@/lib/accounts/viewer";
import { withoutFolded } from "@/lib/content/markdown/excerpt";
import { keyOfPost } from "@/lib/content/posts/entries";
import { findOncePublic } from "@/lib/content/posts/post";
import { presentPosts } from "@/lib/content/posts/present-posts";
import type { PostView } from "@/lib/content/posts/view";
import { withoutMuted } from "@/lib/content/words/muted-words";
import { keysAmong } from "@/lib/discovery/feeds/keys";
import { defineList } from "@/lib/lists/define-list";
import type { Slot } from "@/lib/lists/page";
import { isInSpan, type Span } from "@/lib/lists/sql";
import type { Id } from "@/lib/platform/ids/id";
import { itemOf } from "@/lib/platform/ids/key";
import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { rows } from "@/lib/platform/postgres/database";
import { opaqueParam } from "@/lib/platform/postgres/fragments";
import { isAmongIds, prepared } from "@/lib/platform/postgres/prepared";
import { letOthersRun } from "@/lib/platform/process/pacing";
import { MAX_SEARCHED_HTML, searchedText } from "./document";
import { findArrivals, findKeys } from "./find-keys";
import { openSearch, searchSchema } from "./filters";
import { highlight } from "./highlight";
import { indexNewest, searchList } from "./index-posts";
import { findByRelevance, keyByRelevance } from "./relevance";
import type { Term } from "./terms";
import { hitSchema, type Hit } from "./view";

export const searchPosts = defineList({
  params: searchSchema,
  orders: ["newest", "relevance"],
  value: hitSchema,
  async open(params, order, viewer: Viewer) {
    const search = await openSearch(viewer, params);
    const wanted = {
      ...search.wanted,
      filter: sql`${search.wanted.filter} and ${isInSpan(search.dates)}`,
    };
    const hidden = [...(await hiddenFrom(viewer))];
    const isRanked = order === "relevance";
    return {
      list: searchList,
      catchUp: indexNewest,
      pull: (pin, span) =>
        isRanked
          ? findByRelevance(search, pin, span)
          : findKeys(search.wanted, pin, within(search.dates, span)),
      arrivals: (arrivals, span) => findArrivals(wanted, arrivals, span),
      sift: async (keys) =>
        withoutMuted(
          viewer,
          keysAmong(keys, await selectShown({ hidden, viewer: viewer.id, ids: keys.map(itemOf) })),
        ),
      async keyOf(id, pin) {
        const post = await findOncePublic(viewer, id);
        return post && (isRanked ? keyByRelevance(search, pin, id) : keyOfPost(post));
      },
    };
  },
  present: (viewer, ids, { q }) => presentHits(viewer, ids, q.wanted.flat()),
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

const within = ({ above, below }: Pick<Span, "above" | "below">, span: Span): Span => ({
  ...span,
  above: above > span.above ? above : span.above,
  below: below < span.below ? below : span.below,
});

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
  const text = await highlight(
    [
      searchedText(withoutFolded(html)),
      ...(html.includes("<details") ? [] : (post.poll?.options ?? [])).map(({ text }) => text),
    ].join(" · "),
    terms,
  );
  return { ...post, highlights: { title, text } };
}
