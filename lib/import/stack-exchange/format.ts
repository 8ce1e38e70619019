import { basename, resolve } from "node:path";
import { slugSchema } from "@/lib/forums/forum";
import { found, Refusal } from "@/lib/platform/errors";
import { parseRecord, refuseAt, type SiteRecord } from "@/lib/records/record";
import type { Format, ReadOptions } from "../format";
import { htmlToMarkdown } from "../html-to-markdown";
import { readAuthors } from "./authors";
import { findDump, type Dump } from "./dump";
import { readRows, required, type Row } from "./rows";

const QUESTION = "1";
const ANSWER = "2";

/** A question is a thread, an answer is a reply in it, and a comment is a comment. */
export const stackExchangeFormat: Format = {
  name: "stackexchange",
  recognises: async (path) => (await findDump(path)) !== undefined,
  async *read(path, options) {
    yield* readDump(found(await findDump(path), "dump"), options);
  },
};

async function* readDump(dump: Dump, options: ReadOptions): AsyncGenerator<SiteRecord> {
  const forum = options.forum ?? slugOfFolder(dump.folder);
  const authors = await readAuthors(dump);

  function toRecord(row: Row, ref: string, fields: object): SiteRecord {
    const { OwnerUserId, OwnerDisplayName, UserId, UserDisplayName } = row.fields;
    const { handle, ...foreignAuthor } = authors.find(
      OwnerUserId || UserId,
      OwnerDisplayName || UserDisplayName,
    );
    const common = { source: `stackexchange:${forum}`, ref, publishedAt: dateOf(row) };
    return { ...parseRecord({ ...common, author: handle, ...fields }, row.at), foreignAuthor };
  }

  // Questions in a pass of their own: an answer that was merged into a later question precedes it.
  const questions = new Map<string, string>();
  for await (const row of readRows(dump.posts)) {
    if (required(row, "PostTypeId") !== QUESTION) continue;
    const ref = refOf("post", row);
    questions.set(required(row, "Id"), ref);
    yield toRecord(row, ref, {
      type: "thread",
      forum,
      title: required(row, "Title"),
      body: bodyOf(row),
    });
  }

  const answers = new Map<string, string>();
  for await (const row of readRows(dump.posts)) {
    const { PostTypeId, ParentId = "" } = row.fields;
    const thread = PostTypeId === ANSWER ? questions.get(ParentId) : undefined;
    if (thread) {
      const ref = refOf("post", row);
      answers.set(required(row, "Id"), ref);
      yield toRecord(row, ref, { type: "post", thread, body: bodyOf(row) });
    } else if (PostTypeId !== QUESTION) {
      options.skip();
    }
  }

  for await (const row of dump.comments ? readRows(dump.comments) : []) {
    const postId = required(row, "PostId");
    const parent = questions.get(postId) ?? answers.get(postId);
    if (parent)
      yield toRecord(row, refOf("comment", row), { type: "post", parent, body: commentOf(row) });
    else options.skip();
  }
}

/** Every site numbers its rows from 1, and a dump does not name its site, so the time tells them apart. */
function refOf(kind: "post" | "comment", row: Row): string {
  return `${kind}:${required(row, "Id")}:${Date.parse(dateOf(row))}`;
}

/** Dates are in UTC, and do not say so. */
function dateOf(row: Row): string {
  const date = required(row, "CreationDate");
  const zoned = /(Z|[+-]\d\d:\d\d)$/.test(date) ? date : `${date}Z`;
  if (!/^\d{4}-\d\d-\d\dT/.test(date) || Number.isNaN(Date.parse(zoned))) {
    refuseAt(row.at, `CreationDate: ${JSON.stringify(date)} is not like 2024-05-01T08:00:00.000`);
  }
  return zoned;
}

function bodyOf({ at, fields }: Row): string {
  try {
    return htmlToMarkdown(fields.Body ?? "");
  } catch (error) {
    if (error instanceof RangeError) refuseAt(at, "Body: its HTML is nested too deeply");
    throw error;
  }
}

/** A comment is inline Markdown only, so one that starts with "#" or "1." is no heading or list. */
function commentOf(row: Row): string {
  return (row.fields.Text ?? "")
    .replace(/^[ \t]+/gm, "")
    .replace(/^(#+ |>|[-+*] )/gm, "\\$1")
    .replace(/^(\d+)([.)] )/gm, "$1\\$2");
}

function slugOfFolder(folder: string): string {
  const slug = slugSchema.safeParse(basename(resolve(folder)));
  if (slug.success) return slug.data;
  throw new Refusal("invalid_request", "Name the forum for these threads with --forum.");
}
