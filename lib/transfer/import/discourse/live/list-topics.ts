// Finds a running forum's topics, and those that have changed.
import { z } from "zod";
import { groupBy } from "@/lib/platform/collections";
import { placeIn } from "@/lib/transfer/records/discourse-urls";
import {
  listedTopicSchema,
  postSchema,
  type Category,
  type ListedTopic,
  type Post,
} from "../shapes";
import { allPages, unlessAbsent, type Client } from "./client";

const listSchema = z.object({ topic_list: z.object({ topics: z.array(listedTopicSchema) }) });
/** In this order, a reply does not move a topic to a page that was already read. */
const OLDEST_FIRST = "order=created&ascending=true";
const POSTS_PER_PAGE = 50;

/** A topic that no list shows has only its id. */
export type Found = Partial<ListedTopic> & { id: number };

export async function listTopics(client: Client, categories: Category[]): Promise<Found[]> {
  const latest = await allPages(
    async (page) =>
      (await client.get(`/latest.json?${OLDEST_FIRST}&per_page=100&page=${page}`, listSchema))
        .topic_list.topics,
  );
  const all = new Map<number, Found>(latest.map((it) => [it.id, it]));
  const listedIn = groupBy(latest, (it) => it.category_id);

  // That list leaves out muted categories, and may leave out the topic that describes a category.
  for (const { id, slug, topic_count: count, topic_url: url } of categories) {
    const about = placeIn(url ?? "")?.topic;
    const counted = listedIn.get(id)?.filter((it) => it.id !== about && it.visible !== false) ?? [];
    const path = `/c/${encodeURIComponent(decodeURIComponent(slug || `${id}-category`))}/${id}.json?${OLDEST_FIRST}`;
    const more =
      counted.length >= (count ?? 0)
        ? []
        : await allPages(
            async (page) =>
              (await unlessAbsent(client.get(`${path}&page=${page}`, listSchema)))?.topic_list
                .topics ?? [],
          );
    for (const topic of [...more, ...(about ? [{ id: about }] : [])])
      if (!all.has(topic.id)) all.set(topic.id, topic);
  }
  return [...all.values()];
}

/** It differs whenever a list shows that a topic has changed. Views are no change. */
export const stampOf = (topic: Found): string => JSON.stringify({ ...topic, views: undefined });

export const stampOfPost = ({
  version,
  updated_at: time,
  username,
}: Pick<Post, "version" | "updated_at" | "username">): string =>
  `${version ?? 1} ${Date.parse(time ?? "")} ${username}`;

/**
 * An edit changes nothing in a list of topics, so the list of all posts is read to find the edited ones.
 * `known` has the saved regular posts by id, since that list has no others. A hidden one has no stamp.
 * Gives the ids of their topics.
 */
export async function findEditedTopics(
  client: Client,
  known: Map<number, { topic: number; stamp: string | undefined }>,
): Promise<Set<number>> {
  const schema = z.object({
    latest_posts: z.array(
      postSchema.pick({ id: true, version: true, updated_at: true, username: true }),
    ),
  });
  const waiting = [...known.keys()].sort((a, b) => a - b);
  const edited = new Set<number>();
  for (let newest = waiting.at(-1); newest !== undefined; newest = waiting.at(-1)) {
    const page = await unlessAbsent(client.get(`/posts.json?before=${newest + 1}`, schema));
    if (!page) break;
    const stamps = new Map(page.latest_posts.map((post) => [post.id, stampOfPost(post)]));
    // Older forums answer with the posts among the 50 ids before, which may be none.
    const ids = page.latest_posts.map(({ id }) => id);
    const reached = ids.length > 0 ? Math.min(newest, ...ids) : newest + 1 - POSTS_PER_PAGE;
    for (const id of waiting.splice(waiting.findLastIndex((it) => it < reached) + 1)) {
      const saved = known.get(id);
      // A post that is missing from the list has been hidden, or made a whisper.
      if (saved && saved.stamp !== stamps.get(id)) edited.add(saved.topic);
    }
  }
  return edited;
}
