import { basename, sep } from "node:path";
import type { SiteRecord } from "@/lib/transfer/records/record";
import type { Format, ReadOptions } from "../format";
import { addressesOf, avatarOf, fileNameOf } from "./addresses";
import { arrangeCategories, categoryOf } from "./categories";
import { cookedConverter } from "./cooked";
import { accountRecord, chooseHandles, groupRecords } from "./people";
import { readTopic, sortSaved } from "./saved-files";
import { whyNotShown, whyTopicNotShown } from "./shown";
import { survey } from "./survey";
import { goneRecords, topicRecords } from "./topic-records";

export const UPLOADS = "uploads";
const SIGNS =
  /"post_stream"\s*:\s*\{|"category_list"\s*:\s*\{|^\s*\{\s*("status"\s*:\s*\d+\s*,\s*)?"errors?"\s*:/;
/** wget keeps the query in a file's name, and numbers a second copy. */
const SAVED_NAME = /\.json($|[?@%]|\.\d+$)/i;

/** A topic is a thread, and a category a forum. */
export const discourseFormat: Format = {
  name: "discourse",
  isCommunal: true,
  recognises: (start) => /^\s*\{/.test(start) && SIGNS.test(start),
  takes: (name) => SAVED_NAME.test(name) || name.split(sep).includes(UPLOADS),
  read: readForum,
};

async function* readForum(paths: string[], options: ReadOptions): AsyncGenerator<SiteRecord> {
  const isUpload = (path: string): boolean => options.nameOf(path).split(sep).includes(UPLOADS);
  const uploads = new Map(paths.filter(isUpload).map((path) => [basename(path), path]));
  const saved = await sortSaved(
    paths.filter((path) => !isUpload(path)),
    options,
  );
  const categories = await arrangeCategories(saved.site, options);
  const {
    topics,
    address,
    members,
    refs,
    moving,
    categories: used,
  } = await survey(saved, categories, options);
  const people = await chooseHandles(members, refs);
  const addresses = addressesOf(address, (topic) => moving.has(topic));
  const convert = cookedConverter({ addresses, handleOf: people.handleOf });

  // Forums come first. If one is refused, nothing else has been written.
  const { records: forums, slugOf } = await categories.forums(used);
  const { groups, memberships } = groupRecords(saved.site?.dogear?.groups ?? [], people);
  yield* [...groups, ...forums];
  for (const account of people.all) {
    const { id, username } = account.member;
    const record = await options.readItem(`user ${username}`, () =>
      accountRecord(account, {
        profilePath: saved.profiles.get(id),
        avatarPath: uploads.get(fileNameOf(avatarOf(account.member) ?? "")),
        toMarkdown: (html, at) => convert(html, at).markdown,
      }),
    );
    if (record) yield record;
  }
  yield* memberships;

  for (const files of topics) {
    const [topic, file] = [await readTopic(files), basename(files[0] ?? "")];
    const whyAll = whyTopicNotShown(topic) ?? categories.whySkipped(categoryOf(topic));
    for (const post of topic.post_stream.posts) {
      const why = whyAll ?? whyNotShown(post);
      if (why) options.skip(why);
    }
    yield* goneRecords(topic, file, !whyAll);
    if (whyAll) continue;
    const keepsUrls = moving.has(topic.id);
    if (!keepsUrls) options.warn("old_url_taken");
    const forum = slugOf(categoryOf(topic));
    yield* topicRecords(topic, file, {
      forum,
      people,
      addresses,
      convert,
      uploads,
      keepsUrls,
      options,
    });
  }
}
