// Keeps the table of tags in step with their lists.
import { unescape } from "node:querystring";
import { sql } from "drizzle-orm";
import { posts, postVersions } from "@/db/schema/posts";
import { tags } from "@/db/schema/search";
import { labelOf, nameOfTag } from "@/lib/content/markdown/hashtags";
import { tagList } from "@/lib/content/posts/entries";
import { selectLastEntry, sizesOf } from "@/lib/lists/peek";
import { listIdOf } from "@/lib/lists/sql";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";
import { COMINGS_AND_GOINGS, type Consumer } from "@/lib/platform/jobs/events";
import {
  array,
  isAnyOf,
  rows,
  transaction,
  tx,
  unnestRows,
} from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";

const TAGS_PER_TRANSACTION = 500;

export const countTagsOfPosts: Consumer = {
  name: "count_tags",
  events: [...COMINGS_AND_GOINGS, "post.edited"],
  run: async ({ ids }) => countTags(await findTagsOf(ids)),
};

/** Also the tags that an edit has taken out. */
export async function findTagsOf(ids: Id[]): Promise<string[]> {
  const found = await rows<{ name: string }>(sql`
    select unnest(tags) as name from ${posts} where ${isAnyOf(posts.id, ids, "bigint")}
    union select unnest(tags) from ${postVersions} where ${isAnyOf(postVersions.postId, ids, "bigint")}`);
  return found.map(({ name }) => name);
}

export async function countTags(all: string[]): Promise<void> {
  for (const names of chunks(all, TAGS_PER_TRANSACTION)) {
    await transaction(async () => {
      await lockWork("tags");
      const [sizes, labels] = [await sizesOf(names.map(tagList)), await findLabels(names)];
      const table = unnestRows(names, {
        name: ["text", (name) => name],
        label: ["text", (name) => labels.get(name) ?? name],
        posts: ["bigint", (_, at) => sizes[at]],
      });
      await tx().execute(sql`
        with counted as (select * from ${table}),
          unused as (delete from ${tags} where name in (select name from counted where posts = 0))
        insert into ${tags} (name, label, posts) select name, label, posts from counted where posts > 0
        on conflict (name) do update set label = excluded.label, posts = excluded.posts`);
    });
  }
}

/** A tag is shown as its newest post spells it. */
async function findLabels(names: string[]): Promise<Map<string, string>> {
  const links = await rows<{ name: string; path: string }>(sql`
    select name, link[1] as path from unnest(${array(names, "text")}) as name,
      lateral (${selectLastEntry(listIdOf("tag", sql`name`))}) as newest,
      lateral (select html from ${posts} where id = newest.item offset 0) as post,
      regexp_matches(html, '<a class="tag" href="/tags/([^"]+)"', 'g') as link`);
  const labels = links.map(({ name, path }) => [name, labelOf(unescape(path))] as const);
  return new Map(labels.filter(([name, label]) => nameOfTag(label) === name));
}
