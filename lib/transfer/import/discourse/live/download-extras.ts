// The profiles, avatars and uploads of the folder's topics. Each is fetched once.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRefusal } from "@/lib/platform/errors";
import { isItemFault } from "../../bad-items";
import { avatarOf, fileNameOf } from "../addresses";
import { UPLOADS } from "../format";
import { profileSchema, type Person } from "../shapes";
import { authorOf, shownPosts } from "../shown";
import { isAbsent, type Declined } from "./client";
import { save } from "./download-folder";
import { savedTopics, type Download } from "./download-topics";

export async function downloadExtras({ client, folder, each }: Download): Promise<void> {
  const [authors, files] = [new Map<number, Person>(), new Set<string>()];
  for await (const topic of savedTopics(folder)) {
    for (const author of shownPosts(topic).map(authorOf))
      if (author.id !== 0) authors.set(author.id, author);
    for (const url of topic.dogear?.uploads ?? []) files.add(url);
  }
  const { address } = client.forum;

  async function fetchProfile(person: Person, path: string): Promise<void> {
    try {
      await save(
        path,
        await client.get(`/u/${encodeURIComponent(person.username)}.json`, profileSchema),
      );
    } catch (error) {
      if (!isItemFault(error)) throw error;
    }
  }

  /** A file that cannot be had stays a link. The import counts it, and the next one tries again unless it is gone for good. */
  async function fetchFile(url: URL, path: string): Promise<void> {
    try {
      await save(path, await client.download(url));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      if (isAbsent(error) && (error as Declined).status !== 403) await save(markOf(path), {});
    }
  }
  const markOf = (path: string): string => path.replace(/[^/\\]+$/, ".missing-$&");

  const profiles = [...authors.values()].map((person) => ({
    path: join(folder, "users", fileNameOf(`${person.id}-${person.username}.json`)),
    fetch: (path: string) => fetchProfile(person, path),
  }));
  const avatars = [...authors.values()].flatMap((person) => avatarOf(person) ?? []);
  const uploads = [...avatars, ...files].flatMap((written) => {
    const url = URL.parse(written, address);
    return url
      ? {
          path: join(folder, UPLOADS, fileNameOf(written)),
          fetch: (path: string) => fetchFile(url, path),
        }
      : [];
  });
  const due = [...profiles, ...uploads].filter(
    ({ path }) => !existsSync(path) && !existsSync(markOf(path)),
  );
  await each(due, ({ path, fetch }) => fetch(path));
}
