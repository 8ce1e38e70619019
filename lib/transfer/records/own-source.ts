// A post that was written on this site has no ref. An export uses its id as the ref, under a source that is
// unique to this site.
import { randomBytes } from "node:crypto";
import { SITE_SOURCE_PREFIX } from "@/lib/content/posts/moved-posts";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { setting } from "@/lib/platform/postgres/settings";

const stored = setting<{ source: string }>("own-source");

export async function ownSource(): Promise<string> {
  const known = await stored.read();
  return (
    known ?? (await stored.keep({ source: SITE_SOURCE_PREFIX + randomBytes(6).toString("hex") }))
  ).source;
}

/** Maps the names that came from this site's own export to their ids. A name is a source, `separator` and an id. */
export async function ownIdsAmong(names: string[], separator: string): Promise<Map<string, Id>> {
  const own =
    names.some((name) => name.startsWith(SITE_SOURCE_PREFIX)) && (await stored.read())?.source;
  if (!own) return new Map();
  const start = own + separator;
  return new Map(
    names.flatMap((name) => {
      const id = name.startsWith(start) && idSchema.safeParse(name.slice(start.length)).data;
      return id ? [[name, id] as const] : [];
    }),
  );
}
