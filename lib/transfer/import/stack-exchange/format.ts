import { basename, resolve } from "node:path";
import { hashtagFor } from "@/lib/content/markdown/hashtags";
import { parseRecord, type SiteRecord } from "@/lib/transfer/records/record";
import { refuseAt } from "@/lib/transfer/records/refuse-at";
import { importedTimeSchema } from "@/lib/transfer/records/times";
import type { Format, ReadOptions } from "../format";
import { forumFor, markingAnswers } from "../forum-for";
import { htmlToMarkdown } from "../html-to-markdown";
import { countFrom } from "../names";
import { paragraphs } from "../text-to-markdown";
import { readAuthors } from "./authors";
import { dumpOf, isPosts, type Dump } from "./dump";
import { readRows, required, type Row } from "./rows";

const QUESTION = "1";
const ANSWER = "2";
/** Since July 2025, every dump has a made-up question and answer that were never on the site. */
const FABRICATED_IDS = ["1000000001", "1000000010"];

const isFabricated = ({ fields }: Row): boolean => FABRICATED_IDS.includes(fields.Id ?? "");

/** A question is a thread, an answer is a reply in it, and a comment is a comment. */
export const stackExchangeFormat: Format = {
  name: "stackexchange",
  isCommunal: true,
  recognises: isPosts,
  async *read(paths, options) {
    for (const posts of paths) yield* readDump(await dumpOf(posts), options);
  },
};

async function* readDump(dump: Dump, options: ReadOptions): AsyncGenerator<SiteRecord> {
  const { forum, records } = forumFor(options, basename(resolve(dump.folder)));
  yield* [...records, ...(await markingAnswers(forum))];
  const authors = await readAuthors(dump);

  function toRecord(row: Row, ref: string, fields: object): SiteRecord {
    const { OwnerUserId, OwnerDisplayName, UserId, UserDisplayName } = row.fields;
    const { handle, stranger } = authors.find(
      OwnerUserId || UserId,
      OwnerDisplayName || UserDisplayName,
    );
    const likes = countFrom(row.fields.Score);
    const common = { source: `stackexchange:${forum}`, ref, publishedAt: dateOf(row), likes };
    return {
      ...parseRecord({ ...common, author: handle, ...fields }, row.at),
      strangers: { author: stranger },
    };
  }

  const [questions, answers] = [new Map<string, string>(), new Map<string, string>()];
  const accepted = new Set<string | undefined>();

  function questionFrom(row: Row): SiteRecord | undefined {
    if (row.fields.PostTypeId !== QUESTION || isFabricated(row)) return undefined;
    const ref = refOf("post", row);
    const record = toRecord(row, ref, {
      type: "thread",
      forum,
      title: required(row, "Title"),
      body: paragraphs(bodyOf(row), tagsOf(row)),
      views: countFrom(row.fields.ViewCount),
    });
    accepted.add(row.fields.AcceptedAnswerId);
    questions.set(required(row, "Id"), ref);
    return record;
  }

  function answerFrom(row: Row): SiteRecord | undefined {
    if (isFabricated(row)) return void options.skip("fabricated");
    const type = required(row, "PostTypeId");
    if (type === QUESTION) return undefined;
    if (type !== ANSWER) return void options.skip("not_a_post");
    const thread = questions.get(row.fields.ParentId ?? "");
    if (!thread) return void options.skip("no_parent");
    const ref = refOf("post", row);
    const answer = accepted.has(required(row, "Id")) || undefined;
    const record = toRecord(row, ref, { type: "post", thread, body: bodyOf(row), answer });
    answers.set(required(row, "Id"), ref);
    return record;
  }

  function commentFrom(row: Row): SiteRecord | undefined {
    const postId = required(row, "PostId");
    const parent = questions.get(postId) ?? answers.get(postId);
    if (!parent) return void options.skip("no_parent");
    return toRecord(row, refOf("comment", row), { type: "post", parent, body: commentOf(row) });
  }

  // Read all questions first: an answer that was merged into a later question comes before it in the file.
  for (const [path, recordFrom] of [
    [dump.posts, questionFrom],
    [dump.posts, answerFrom],
    [dump.comments, commentFrom],
  ] as const) {
    for await (const row of path ? readRows(path) : []) {
      const record = await options.readItem(row.at, () => recordFrom(row));
      if (record) yield record;
    }
  }
  yield* authors.profiles(options);
}

/** The ref includes the time, because every site numbers its rows from 1 and a dump does not name its site. */
function refOf(kind: "post" | "comment", row: Row): string {
  return `${kind}:${required(row, "Id")}:${Date.parse(dateOf(row))}`;
}

/** Dates are in UTC, and do not say so. */
function dateOf(row: Row): string {
  const date = required(row, "CreationDate");
  const time =
    importedTimeSchema.safeParse(`${date}Z`).data ??
    importedTimeSchema.safeParse(date).data ??
    refuseAt(row.at, `CreationDate: ${JSON.stringify(date)} is not like 2024-05-01T08:00:00.000`);
  return new Date(time).toISOString();
}

function bodyOf({ at, fields }: Row): string {
  return htmlToMarkdown(fields.Body ?? "", at);
}

/** Turns "<a><b>", or "|a|b|" in later dumps, into hashtags. */
function tagsOf({ fields }: Row): string {
  return (fields.Tags?.match(/[^<>|]+/g) ?? []).map(hashtagFor).filter(Boolean).join(" ");
}

/** A comment is inline Markdown only, so one that starts with "#" or "1." is no heading or list. */
function commentOf(row: Row): string {
  return (row.fields.Text ?? "")
    .replace(/^[ \t]+/gm, "")
    .replace(/^(#+ |>|[-+*] )/gm, "\\$1")
    .replace(/^(\d+)([.)] )/gm, "$1\\$2");
}
