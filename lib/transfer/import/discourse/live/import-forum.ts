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

/** Downloads what is new on a running Discourse, and then imports the whole download. */
export async function importForum(
  forum: Forum,
  options: ImportOptions & Running = {},
): Promise<ImportResult> {
  const [folder, result] = [folderFor(forum.address), emptyResult(discourseFormat.name)];
  const site = join(folder, "site.json");
  try {
    await save(site, await download(forum, { folder, result }, options));
  } catch (error) {
    if (!isRefusal(error) || error.code !== "unavailable") throw error;
    const message = `${error.message.replace(/\.?$/, ".")} Nothing was imported. Import it again to go on from where it stopped.`;
    throw new Refusal("invalid_request", message);
  }
  const others = (await filesUnder(folder)).filter((path) => path !== site);
  const nameOf = (path: string): string => relative(folder, path);
  return importInput({ format: discourseFormat, paths: [site, ...others], nameOf }, result, {
    ...options,
    scratch: folder,
  });
}

async function download(
  forum: Forum,
  { folder, result }: Pick<Download, "folder" | "result">,
  { report }: Running,
): Promise<Site> {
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
  const client = clientFor(forum, pulse);
  pulse();

  const known = await completeCategories(client, await fetchCategories(client), []);
  const topics = await listTopics(client, known);
  await downloadTopics({ client, folder, result, each }, topics);
  await downloadExtras({ client, folder, result, each });

  const strays = topics.flatMap(({ category_id: id }) =>
    id && !known.some((it) => it.id === id) ? id : [],
  );
  const categories = [...known, ...(await completeCategories(client, [], strays))];
  const members = forum.key ? await fetchMembers(client) : [];
  if (!members) noteWarning(result, "no_members");
  return {
    categories,
    dogear: {
      address: forum.address,
      needsLogin: await needsLogin(client, clientFor({ ...forum, key: undefined }, pulse)),
      members: members ?? [],
      groups: forum.key ? await fetchGroups(client, categories) : [],
    },
  };
}
