// Reads the JSON files that were saved from a forum.
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { uniqueBy } from "@/lib/platform/collections";
import { isRefusal, messageOf } from "@/lib/platform/errors";
import { MAX_TOPIC_BYTES } from "@/lib/platform/limits";
import { parseAt, refuseAt } from "@/lib/transfer/records/refuse-at";
import { refuseWholeFile } from "../bad-items";
import { isWebPage, peekText, readText, WEB_PAGE } from "../files/read-text";
import type { ReadOptions } from "../format";
import {
  categoryListSchema,
  postsSchema,
  profileSchema,
  siteSchema,
  topicSchema,
  type Post,
  type Site,
  type Topic,
} from "./shapes";
import { whyNotShown, whyTopicNotShown } from "./shown";

/** Without the list of categories, the topics of a restricted one would become public. */
const CATEGORY_LIST = /^(site|categories)( ?\(\d+\))?\.json/i;
const STARTS_AS_LIST = /^\s*\{\s*"(category_list|categories|default_archetype)"/;

export interface Saved {
  /** The files of each topic, in the order of the topics' ids. A long topic may be saved page by page. */
  topics: string[][];
  /** The file of each user's profile, by their id. */
  profiles: Map<number, string>;
  site: Site | undefined;
}

export async function readSaved(path: string): Promise<Record<string, unknown>> {
  const at = basename(path);
  if ((await stat(path)).size > MAX_TOPIC_BYTES)
    refuseAt(at, `it is larger than ${MAX_TOPIC_BYTES / 2 ** 20} MB`);
  let text = "";
  for await (const chunk of readText(path)) text += chunk;
  if (text.trim() === "") refuseAt(at, "the file is empty");
  if (isWebPage(text)) refuseAt(at, `it ${WEB_PAGE}`);
  const value = (parseJson(text, at) ?? {}) as Record<string, unknown>;
  const errors = [value.errors ?? value.error ?? []].flat().map(String);
  if (errors.length > 0)
    refuseAt(
      at,
      `it is an error page, saved in place of what was asked for. It says: ${errors.join(" ")}`,
    );
  return value;
}

function parseJson(text: string, at: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const fault = messageOf(error);
    const isAtEnd =
      Number(/position (\d+)/.exec(fault)?.[1] ?? (/end of JSON/.test(fault) ? Infinity : 0)) >=
      text.trimEnd().length;
    refuseAt(at, isAtEnd ? "the file is cut off" : `not valid JSON: ${fault}`);
  }
}

export async function sortSaved(paths: string[], { readItem }: ReadOptions): Promise<Saved> {
  const [topics, profiles] = [new Map<number, string[]>(), new Map<number, string>()];
  let site: Site | undefined;

  async function sort(path: string, at: string): Promise<void> {
    const value = await readSaved(path);
    if (value.post_stream) {
      const { id } = parseAt(at, topicSchema.pick({ id: true }), value);
      topics.set(id, [...(topics.get(id) ?? []), path]);
    } else if (value.category_list ?? value.categories) {
      const read = parseList(value, at);
      site = { ...site, ...read, categories: [...(site?.categories ?? []), ...read.categories] };
    } else if (value.user) profiles.set(parseAt(at, profileSchema, value).user.id, path);
    else if (!value.topic_list) refuseAt(at, "it is no topic, profile or list of categories");
  }

  for (const path of paths) {
    const at = basename(path);
    const isList = CATEGORY_LIST.test(at) || STARTS_AS_LIST.test(await peekText(path));
    await (isList ? sort(path, at) : readItem(at, () => sort(path, at)));
  }
  return {
    topics: [...topics].sort(([a], [b]) => a - b).map(([, files]) => files),
    profiles,
    site,
  };
}

function parseList(value: Record<string, unknown>, at: string): Site {
  try {
    return parseAt(at, value.category_list ? categoryListSchema : siteSchema, value);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    refuseWholeFile("The list of categories", error.message);
  }
}

/** Gives the topic with its posts in order. Refuses one that lacks any, since half a thread would mislead. */
export async function readTopic(paths: string[]): Promise<Topic> {
  const pages = [];
  for (const path of paths) pages.push({ at: basename(path), value: await readSaved(path) });
  // Nothing tells which of two copies is the later, so the more private one holds.
  const copies = pages.flatMap(({ at, value }) =>
    value.title ? { at, topic: parseAt(at, topicSchema, value) } : [],
  );
  const { at, topic } =
    copies.find((it) => whyTopicNotShown(it.topic)) ??
    copies[0] ??
    refuseAt(basename(paths[0] ?? ""), "it has posts, and not their topic");
  const moved = copies.find((it) => it.topic.category_id !== topic.category_id);
  if (moved)
    refuseAt(at, `${moved.at} has the same topic in another category. Remove the older file`);

  const others = pages.flatMap((it) =>
    it.value.title ? [] : parseAt(it.at, postsSchema, it.value),
  );
  const rankOf = (post: Post): number =>
    whyNotShown(post) ? Number.MAX_SAFE_INTEGER : Date.parse(post.updated_at ?? post.created_at);
  const all = [...copies.map((it) => it.topic), ...others].flatMap((it) => it.post_stream.posts);
  const posts = uniqueBy(
    all.sort((a, b) => rankOf(b) - rankOf(a)),
    ({ id }) => `${id}`,
  ).sort((a, b) => a.post_number - b.post_number);
  const whole = { ...topic, post_stream: { posts } };
  if (whyTopicNotShown(whole)) return whole;

  const held = new Set(posts.map(({ id }) => id));
  const { stream } = topic.post_stream;
  const missing =
    stream?.filter((id) => !held.has(id)).length ?? (topic.posts_count ?? 0) - posts.length;
  if (missing > 0)
    refuseAt(
      at,
      `it holds only ${posts.length} of its topic's ${posts.length + missing} posts. Save /t/${topic.id}.json?print=true, or the other pages beside it, or import from the forum's address`,
    );
  if (posts[0]?.post_number !== 1) refuseAt(at, "the topic's first post is missing");
  return whole;
}
