import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { peekText } from "../read-text";

/** The paths of a dump's files. Only the posts must be there. */
export interface Dump {
  folder: string;
  posts: string;
  comments: string | undefined;
  users: string | undefined;
}

/** `path` is a dump's folder, or the file of posts in it. */
export async function findDump(path: string): Promise<Dump | undefined> {
  const isFolder = (await stat(path)).isDirectory();
  if (!isFolder && !hasRoot("posts", await peekText(path))) return undefined;

  const folder = isFolder ? path : dirname(path);
  const names = await readdir(folder);
  const fileNamed = (wanted: string): string | undefined => {
    const name = names.find((name) => name.toLowerCase() === wanted);
    return name && join(folder, name);
  };
  const posts = isFolder ? fileNamed("posts.xml") : path;
  if (!posts) return undefined;
  return { folder, posts, comments: fileNamed("comments.xml"), users: fileNamed("users.xml") };
}

function hasRoot(name: string, xml: string): boolean {
  return xml.trimStart().startsWith("<") && /<(\w+)/.exec(xml)?.[1] === name;
}
