import { z } from "zod";
import { chunks, uniqueBy } from "@/lib/platform/collections";
import {
  personSchema,
  postsSchema,
  topicSchema,
  type Person,
  type Post,
  type Topic,
} from "../shapes";
import { likesOf, shownPosts, whyTopicNotShown } from "../shown";
import { unlessAbsent, type Client } from "./client";

const POSTS_PER_REQUEST = 20;
const likersSchema = z.object({ post_action_users: z.array(personSchema) });

/**
 * Fetches a topic with all its posts, or gives undefined if the forum does not show it. `former` is its last
 * download, which spares asking again who liked a post.
 */
export async function fetchTopic(
  client: Client,
  id: number,
  former: Topic | undefined,
): Promise<Topic | undefined> {
  const raw = client.forum.key ? ["include_raw=true"] : [];
  const query = (...parts: string[]): string =>
    [...parts, ...raw].map((it, at) => (at === 0 ? "?" : "&") + it).join("");
  const postsBy = async (...parts: string[]): Promise<Post[]> =>
    (await client.get(`/t/${id}/posts.json${query(...parts)}`, postsSchema)).post_stream.posts;

  const first = await unlessAbsent(client.get(`/t/${id}.json${query()}`, topicSchema));
  if (!first || whyTopicNotShown(first)) return first && withoutSecrets(first);

  const { posts, stream } = first.post_stream;
  const held = new Set(posts.map((it) => it.id));
  for (const ids of chunks(stream?.filter((it) => !held.has(it)) ?? [], POSTS_PER_REQUEST))
    posts.push(...(await postsBy(...ids.map((it) => `post_ids[]=${it}`))));
  // A topic of over 10,000 posts does not list them, and is read onwards from its last known post.
  for (let last = 0; !stream && last < (posts.at(-1)?.post_number ?? 0);) {
    last = posts.at(-1)?.post_number ?? 0;
    if (last < (first.highest_post_number ?? 0))
      posts.push(...(await postsBy(`post_number=${last}`, "asc=true")));
  }

  // A post that was deleted meanwhile is not missing.
  const all = uniqueBy(posts, (it) => `${it.id}`);
  const topic = { ...first, post_stream: { posts: all, stream: all.map((it) => it.id) } };
  const before = new Map(former?.post_stream.posts.map((it) => [it.id, it]));
  for (const post of client.forum.key ? shownPosts(topic).filter(likesOf) : []) {
    const known = before.get(post.id);
    post.dogear = (known && likesOf(known) === likesOf(post) && known.dogear) || {
      likers: await fetchLikers(client, post),
    };
  }
  return withoutSecrets(topic);
}

/** What is not imported need not lie on this disk. */
function withoutSecrets(topic: Topic): Topic {
  const shown = new Set(shownPosts(topic));
  for (const post of topic.post_stream.posts)
    if (!shown.has(post)) Object.assign(post, { cooked: "", raw: null, polls: [] });
  return topic;
}

async function fetchLikers(client: Client, post: Post): Promise<Person[]> {
  const likers = new Map<number, Person>();
  for (let [page, before] = [0, -1]; likers.size > before && likers.size < likesOf(post); page++) {
    before = likers.size;
    const path = `/post_action_users.json?id=${post.id}&post_action_type_id=2&page=${page}`;
    for (const it of (await unlessAbsent(client.get(path, likersSchema)))?.post_action_users ?? [])
      likers.set(it.id, it);
  }
  return [...likers.values()];
}
