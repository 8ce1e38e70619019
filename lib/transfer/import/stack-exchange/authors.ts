import { MAX_NAME_CHARACTERS } from "@/lib/platform/limits";
import { parseRecord, type SiteRecord } from "@/lib/transfer/records/record";
import type { ReadOptions } from "../format";
import { htmlToMarkdown } from "../html-to-markdown";
import { authorFrom, cut, type Author } from "../names";
import { profileFrom } from "../profile";
import type { Dump } from "./dump";
import { readRows, type Row } from "./rows";

export interface Authors {
  find(userId: string | undefined, displayName: string | undefined): Author;
  /** The account records of the users who have been asked for, and who tell of themselves. */
  profiles(options: ReadOptions): AsyncIterable<SiteRecord>;
}

const COMMUNITY_USER = "-1";

export async function readAuthors(dump: Dump): Promise<Authors> {
  const names = new Map<string, string | undefined>();
  let founded: string | undefined;
  for await (const row of dump.users ? readRows(dump.users) : []) {
    if (row.fields.Id) names.set(row.fields.Id, detach(row.fields.DisplayName));
    if (row.fields.Id === COMMUNITY_USER) founded = row.fields.CreationDate;
  }

  // A dump does not name its site, so the site is identified by the time when it was founded.
  const site = `stackexchange:${founded ?? (await dateOfFirstPost(dump))}`;
  const wanted = new Set<string | undefined>();

  const find: Authors["find"] = (userId, displayName) => {
    if (userId) wanted.add(detach(userId));
    // A deleted user has no id, and leaves only a name on each row.
    const known = (userId && names.get(userId)?.trim()) || displayName?.trim();
    const fallback = userId ? `user${userId}` : "Anonymous";
    const name = cut(known || fallback, MAX_NAME_CHARACTERS);
    const origin = userId ? `${site}:user:${userId}` : `${site}:name:${name}`;
    return authorFrom(origin, name, fallback);
  };

  function profileOf({ at, fields }: Row): SiteRecord | undefined {
    const { Id, AboutMe = "", Location: location, WebsiteUrl: website } = fields;
    const profile = profileFrom({ bio: htmlToMarkdown(AboutMe, at), location, website });
    if (!profile.bio && !profile.links) return undefined;
    const { handle, stranger } = find(Id, undefined);
    return {
      ...parseRecord({ type: "account", handle, ...profile }, at),
      strangers: { handle: stranger },
    };
  }

  return {
    find,
    async *profiles({ readItem }) {
      for await (const row of dump.users ? readRows(dump.users) : []) {
        const record = wanted.has(row.fields.Id) && (await readItem(row.at, () => profileOf(row)));
        if (record) yield record;
      }
    },
  };
}

async function dateOfFirstPost(dump: Dump): Promise<string> {
  for await (const { fields } of readRows(dump.posts))
    if (fields.CreationDate) return fields.CreationDate;
  return "";
}

/** A parsed string is a view into its chunk of the file, and keeping it would keep the whole chunk. */
function detach(text: string | undefined): string | undefined {
  return text && Buffer.from(text).toString();
}
