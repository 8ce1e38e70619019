// An earlier import may have stored a long tweet cut short, or with another tweet's text. Importing
// the archive again corrects the text. The operator's import does so in place. A member can write anything
// into an archive, so their own upload leaves the earlier text in the post's history, as an edit does.
import { and, eq, sql, type SQL } from "drizzle-orm";
import { reports, reviews } from "@/db/schema/moderation";
import { posts } from "@/db/schema/posts";
import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { renderPost } from "@/lib/content/markdown/render";
import { bodyColumn } from "@/lib/content/posts/body";
import { idsOf, lockPostsWhere, postColumns, type Post } from "@/lib/content/posts/post";
import { addVersion, showVersion, type Content } from "@/lib/content/posts/versions";
import { byId, uniqueBy } from "@/lib/platform/collections";
import { db, isAnyOf, transaction } from "@/lib/platform/postgres/database";
import { screen } from "@/lib/publishing/reviews/screen";
import { isItem, type Correction, type SiteRecord } from "@/lib/transfer/records/record";
import { findByRef, ownRef } from "@/lib/transfer/records/refs";
import { noteMore, noteWarning, type ImportResult } from "@/lib/transfer/records/result";
import { isUntouched, rewritePosts } from "./rewrite-posts";
import { paragraphs } from "./text-to-markdown";

interface WrongPost extends Pick<Content, "body" | "media"> {
  record: SiteRecord;
  post: Post;
  /** The post has been reported or reviewed, so a moderator has judged its text or is about to. */
  isModerated: boolean;
}

const hasRowIn = (table: typeof reviews | typeof reports): SQL =>
  sql`exists (select from ${table} where post_id = posts.id)`;

/** Finds the stored posts that these records correct, each with the body that it should have. */
async function findWrongPosts(batch: SiteRecord[]): Promise<WrongPost[]> {
  const records = batch.filter(isItem).filter(({ correction }) => correction);
  if (records.length === 0) return [];
  const known = await findByRef(records.flatMap((record) => ownRef(record) ?? []));
  const isModerated = sql<boolean>`${hasRowIn(reviews)} or ${hasRowIn(reports)}`;
  const stored = byId(
    await db()
      .select({
        id: posts.id,
        post: postColumns,
        body: bodyColumn,
        media: posts.media,
        isModerated,
      })
      .from(posts)
      .where(and(isAnyOf(posts.id, idsOf([...known.values()]), "bigint"), isUntouched)),
  );
  const wrong = records.flatMap((record) => {
    const row = stored.get(known.get(ownRef(record) ?? "")?.id ?? "");
    const body = row && record.correction && correctedBody(row.body, record.correction);
    return row && body ? { ...row, record, body } : [];
  });
  return uniqueBy(wrong, ({ id }) => id);
}

/** Splits a batch into the records that correct a stored post and all the others. */
export async function splitOffWrong(
  batch: SiteRecord[],
): Promise<Record<"wrong" | "others", SiteRecord[]>> {
  const wrong = new Set((await findWrongPosts(batch)).map(({ record }) => record));
  return { wrong: [...wrong], others: batch.filter((record) => !wrong.has(record)) };
}

/** Returns undefined if the stored text is right. Keeps the lines that the first import added about files. */
function correctedBody(stored: string, { text, fileLines }: Correction): string | undefined {
  if (`${stored}\n\n`.startsWith(`${text}\n\n`)) return undefined;
  const parts = stored.split("\n\n");
  const lastOfText = parts.findLastIndex((part) =>
    part.split("\n").some((line) => !fileLines.includes(line)),
  );
  return paragraphs(text, ...parts.slice(lastOfText + 1));
}

/** A member's upload must not get a text past the rules of review, or change one that was moderated. */
async function mayShow(uploader: Member, wrong: WrongPost & Content): Promise<boolean> {
  return !wrong.isModerated && (await screen(uploader, wrong)) === undefined;
}

/** Corrects the posts that may be corrected, and adds the counts to `result`. */
export async function correctPosts(
  batch: SiteRecord[],
  result: ImportResult,
  uploader: Member | undefined,
): Promise<void> {
  const found = await findWrongPosts(batch);
  const allowed: (WrongPost & Content)[] = [];
  for (const wrong of found) {
    const rendered = { ...wrong, ...renderPost(wrong.body) };
    if (!uploader || (await mayShow(uploader, rendered))) allowed.push(rendered);
  }
  const count = await (uploader ? storeAsEdits(allowed, uploader) : storeInPlace(allowed));
  noteMore(result, "corrected", count);
  result.unchanged += batch.length - count;
  noteWarning(result, "not_corrected", found.length - allowed.length);
}

/** Stores each correction as an edit. Returns how many posts changed. */
async function storeAsEdits(corrected: (WrongPost & Content)[], uploader: Member): Promise<number> {
  let count = 0;
  for (const { post, body, html, tags, media } of corrected) {
    await transaction(async () => {
      const [locked] = await lockPostsWhere(and(eq(posts.id, post.id), isUntouched));
      await holdActive(uploader);
      if (!locked) return;
      await showVersion(locked, await addVersion(locked, { body, html, tags, media }));
      count++;
    });
  }
  return count;
}

async function storeInPlace(corrected: (WrongPost & Content)[]): Promise<number> {
  const rewrites = corrected.map(({ post, body, html, tags }) => ({
    id: post.id,
    body,
    html,
    tags,
  }));
  return (await rewritePosts(rewrites)).length;
}
