// Topics as Discourse's API gives them, made up for tests.
import { minute } from "../content";

export type Json = Record<string, unknown>;
export type TestPost = Json & { id: number; post_number: number };
export type TestTopic = Json & { id: number; post_stream: { posts: TestPost[]; stream: number[] } };

const HOST = "forum.example";

/** Equal names give equal ids. */
export function user(username: string): { id: number; username: string; avatar_template: string } {
  const id = [...username].reduce((sum, it) => (sum * 31 + it.charCodeAt(0)) % 1_000_003, 7);
  return { id, username, avatar_template: `/user_avatar/${HOST}/${username}/{size}/${id}_2.png` };
}

export const liked = (count: number): Json => ({ actions_summary: [{ id: 2, count }] });

/** A post is its HTML, or its fields with an optional author `by`. */
export function topic(id: number, written: (string | Json)[], fields: Json = {}): TestTopic {
  const posts = written.map((it, at): TestPost => {
    const { by = "ada", ...own } = typeof it === "string" ? { cooked: it } : it;
    const { id: userId, ...author } = user(by as string);
    const number = (own.post_number as number | undefined) ?? at + 1;
    const time = minute(id + number);
    return {
      ...{ id: id * 1000 + number, post_number: number, post_type: 1, hidden: false, version: 1 },
      ...{ created_at: time, updated_at: time, user_id: userId, ...author },
      cooked: `<p>Post ${number} of topic ${id}</p>`,
      ...own,
    };
  });
  return {
    post_stream: { posts, stream: posts.map((it) => it.id) },
    ...{ id, title: `Topic ${id}`, slug: `topic-${id}`, archetype: "regular", visible: true },
    ...{
      category_id: 5,
      posts_count: posts.length,
      highest_post_number: posts.at(-1)?.post_number,
    },
    ...fields,
  };
}

export function category(id: number, slug: string, fields: Json = {}): Json & { id: number } {
  return {
    id,
    slug,
    name: slug.toUpperCase(),
    color: "0088CC",
    position: id,
    read_restricted: false,
    ...fields,
  };
}

export const filesOf = (...topics: TestTopic[]): Record<string, string> =>
  Object.fromEntries(topics.map((it) => [`${it.id}.json`, JSON.stringify(it)]));

/** The path of an upload, which Discourse names by a hash. */
export const uploadPath = (digit: string, extension: string): string =>
  `/uploads/default/original/2X/${digit}/${digit.repeat(40)}.${extension}`;
