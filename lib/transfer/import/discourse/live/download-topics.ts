// Brings the folder's topics up to date with the forum.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { uniqueBy } from "@/lib/platform/collections";
import { parseAt } from "@/lib/transfer/records/refuse-at";
import { noteWarning, type ImportResult } from "@/lib/transfer/records/result";
import { isItemFault, readOrSkip } from "../../bad-items";
import { filesUnder } from "../../files/folders";
import { addressesOf } from "../addresses";
import { cookedConverter } from "../cooked";
import { readSaved } from "../saved-files";
import { topicSchema, type Topic } from "../shapes";
import { isRegular, shownPosts, whyNotShown, whyTopicNotShown } from "../shown";
import type { Client } from "./client";
import { save } from "./download-folder";
import { fetchTopic } from "./fetch-topic";
import { findEditedTopics, stampOf, stampOfPost, type Found } from "./list-topics";

export interface Download {
  client: Client;
  folder: string;
  /** Counts what cannot be fetched. */
  result: ImportResult;
  /** Does the work for each item in turn, and reports the progress. */
  each<T>(items: T[], work: (item: T) => Promise<unknown>): Promise<void>;
}

const pathOf = (folder: string, id: number): string => join(folder, "topics", `${id}.json`);
const load = async (path: string): Promise<Topic> =>
  parseAt(basename(path), topicSchema, await readSaved(path));

export async function* savedTopics(folder: string): AsyncGenerator<Topic> {
  for (const path of await filesUnder(join(folder, "topics"))) yield await load(path);
}

/** Gives the files that may be out of date. They must not be imported, since their topics may have become private. */
export async function downloadTopics(
  { client, folder, result, each }: Download,
  listed: Found[],
  reach: number,
): Promise<Set<string>> {
  const byId = new Map(listed.map((it) => [it.id, it]));
  const [current, unlisted, doubtful] = [new Set<number>(), [] as Found[], new Set<string>()];
  const posts = new Map<number, { topic: number; stamp: string | undefined }>();

  for await (const topic of savedTopics(folder)) {
    const { id, dogear: { stamp, reach: formerReach = 0 } = {} } = topic;
    const found = byId.get(id);
    if (!found && shownPosts(topic).length > 0) {
      // With less access than it was fetched with, it may only seem to be gone.
      if (reach >= formerReach) unlisted.push({ id });
      else doubtful.add(pathOf(folder, id));
    }
    if (!found || stamp !== stampOf(found) || reach > formerReach) continue;
    current.add(id);
    for (const post of whyTopicNotShown(topic) ? [] : topic.post_stream.posts.filter(isRegular))
      posts.set(post.id, { topic: id, stamp: whyNotShown(post) ? undefined : stampOfPost(post) });
    if (found.views && found.views !== topic.views)
      await save(pathOf(folder, id), { ...topic, views: found.views });
  }
  noteWarning(result, "needs_key", doubtful.size);
  const edited = await findEditedTopics(client, posts);
  const due = [...listed.filter(({ id }) => !current.has(id) || edited.has(id)), ...unlisted];

  const convert = cookedConverter({
    addresses: addressesOf(client.forum.address, () => false),
    handleOf: () => undefined,
  });
  function uploadsIn(cooked: string): string[] {
    try {
      return convert(cooked, "").uploads.map(({ url }) => url);
    } catch (error) {
      // The import names such a post later.
      if (isItemFault(error)) return [];
      throw error;
    }
  }

  async function update(found: Found): Promise<void> {
    const path = pathOf(folder, found.id);
    doubtful.add(path);
    const former = existsSync(path) ? await load(path) : undefined;
    const fetched = await fetchTopic(client, found.id, former);
    const topic = fetched ?? (former && { ...former, deleted_at: new Date().toISOString() });
    if (!topic) return;
    const present = new Set(topic.post_stream.posts.map(({ id }) => id));
    const earlier = [...(former?.post_stream.posts ?? []), ...(former?.dogear?.withdrawn ?? [])];
    const dogear: Topic["dogear"] = {
      stamp: stampOf(found),
      reach,
      withdrawn: uniqueBy(earlier, ({ id }) => `${id}`).flatMap(({ id, created_at }) =>
        present.has(id) ? [] : { id, created_at },
      ),
      uploads: shownPosts(topic).flatMap(({ cooked }) => uploadsIn(cooked)),
    };
    await save(path, { ...topic, tags: found.tags ?? topic.tags, dogear });
    doubtful.delete(path);
  }
  await each(due, (found) => readOrSkip(result, `topic ${found.id}`, () => update(found)));
  return doubtful;
}
