// A download is kept as a folder of saved files. An import that is cut off, or run again, goes on from there.
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { runtime } from "@/lib/platform/process/runtime";

export function folderFor(address: string): string {
  const name = address.replace(/^https?:\/\//, "").replaceAll(/[^\w.-]+/g, "_");
  return join(runtime().config.dataDir, "imports", `discourse-${name}`);
}

/** A file is there whole or not at all. Only the operator may read it, since it may hold e-mail addresses. */
export async function save(path: string, content: object): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const partial = join(dirname(path), `.partial-${process.pid}`);
  await writeFile(partial, Buffer.isBuffer(content) ? content : JSON.stringify(content));
  await rename(partial, path);
}
