import { join, relative } from "node:path";
import { isRefusal, Refusal } from "@/lib/platform/errors";
import { emptyResult, noteWarning, type ImportResult } from "@/lib/transfer/records/result";
import { filesUnder } from "../../files/folders";
import type { ImportOptions } from "../../format";
import { importInput } from "../../import-path";
import type { Progress, Running } from "../../import-records";
import { discourseFormat } from "../format";
import type { Site } from "../shapes";
import { clientFor, type Forum } from "./client";
import { downloadExtras } from "./download-extras";
import { folderFor, save } from "./download-folder";
import { downloadTopics, type Download } from "./download-topics";
import {
  completeCategories,
  fetchCategories,
  fetchGroups,
  fetchMembers,
  needsLogin,
} from "./fetch-site";
import { listTopics } from "./list-topics";

const SITE_FILE = "site.json";

/** Downloads what is new on a running Discourse, and then imports the whole download. */
export async function importForum(
  forum: Forum,
  options: ImportOptions & Running = {},
): Promise<ImportResult> {
  const [folder, result] = [folderFor(forum.address), emptyResult(discourseFormat.name)];
  const site = join(folder, SITE_FILE);
  const doubtful = await download(forum, { folder, result }, options).catch((error: unknown) => {
    if (!isRefusal(error) || error.code !== "unavailable") throw error;
    const message = `${error.message.replace(/\.?$/, ".")} Nothing was imported. Import it again to go on from where it stopped.`;
    throw new Refusal("invalid_request", message);
  });
  const others = (await filesUnder(folder)).filter((path) => path !== site && !doubtful.has(path));
  const nameOf = (path: string): string => relative(folder, path);
  return importInput({ format: discourseFormat, paths: [site, ...others], nameOf }, result, {
    ...options,
    scratch: folder,
  });
}

/** Gives the files of the topics that could not be checked. */
async function download(
  forum: Forum,
  { folder, result }: Pick<Download, "folder" | "result">,
  { report }: Running,
): Promise<Set<string>> {
  let progress: Progress & { total: number } = { stage: "fetching", done: 0, total: 0 };
  const pulse = (): void => report?.(progress);
  const each: Download["each"] = async (items, work) => {
    progress = { ...progress, total: progress.total + items.length };
    for (const item of items) {
      await work(item);
      progress = { ...progress, done: progress.done + 1 };
      pulse();
    }
  };
  const [client, asVisitor] = [
    clientFor(forum, pulse),
    clientFor({ ...forum, key: undefined }, pulse),
  ];
  pulse();

  const isForMembers = forum.key !== undefined && (await needsLogin(asVisitor));
  const known = await completeCategories(client, await fetchCategories(client), []);
  const members = forum.key && (await fetchMembers(client));
  if (forum.key && !members) noteWarning(result, "no_members");

  const topics = await listTopics(client, known);
  if (forum.key && !isForMembers && topics.some(({ tags }) => tags?.length)) {
    // A key also sees the tags that are for staff alone.
    const shown = new Map((await listTopics(asVisitor, known)).map(({ id, tags }) => [id, tags]));
    for (const topic of topics) topic.tags = shown.get(topic.id) ?? topic.tags;
  }
  const doubtful = await downloadTopics(
    { client, folder, result, each },
    topics,
    members ? 2 : forum.key ? 1 : 0,
  );
  await downloadExtras({ client, folder, result, each });

  const strays = topics.flatMap(({ category_id: id }) =>
    id && !known.some((it) => it.id === id) ? id : [],
  );
  const categories = [...known, ...(await completeCategories(client, [], strays))];
  const site: Site = {
    categories,
    dogear: {
      address: forum.address,
      needsLogin: isForMembers,
      members: members ?? [],
      groups: forum.key ? await fetchGroups(client, categories) : [],
    },
  };
  await save(join(folder, SITE_FILE), site);
  return doubtful;
}
