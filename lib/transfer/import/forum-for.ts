import { slugSchema } from "@/lib/content/forums/forum";
import { MAX_NAME_CHARACTERS, MAX_SLUG_CHARACTERS } from "@/lib/platform/limits";
import { parseRecord, type SiteRecord } from "@/lib/transfer/records/record";
import { findBySlugs } from "@/lib/transfer/records/write-forums";
import type { ImportOptions } from "./format";
import { cut, withoutAccents } from "./names";
import { shortDigest } from "./short-digest";

const DIGEST_CHARACTERS = 8;

/**
 * The forum that was asked for, or else one named after the input's file or folder. If that name
 * is not a valid slug, `records` creates the forum with the name as it is written.
 */
export function forumFor(
  { forum }: ImportOptions,
  inputName: string,
): { forum: string; records: SiteRecord[] } {
  const given = forum ?? slugSchema.safeParse(inputName).data;
  if (given) return { forum: given, records: [] };

  // macOS spells accented file names in another Unicode form than other systems do.
  const name = inputName.normalize("NFC").trim();
  const slug = slugFrom(name);
  const input = { type: "forum", slug, name: cut(name, MAX_NAME_CHARACTERS) || slug };
  return { forum: slug, records: [parseRecord(input, inputName)] };
}

/** The record that makes a forum show its threads' answers, unless it does so already. */
export async function markingAnswers(slug: string): Promise<SiteRecord[]> {
  const isMarking = (await findBySlugs([slug])).get(slug)?.marksAnswers;
  return isMarking ? [] : [parseRecord({ type: "forum", slug, marksAnswers: true }, slug)];
}

/** The refs of imported posts depend on the slug, so a name must always give the same one. */
function slugFrom(name: string): string {
  const plain = withoutAccents(name).toLowerCase();
  const words = plain.match(/[a-z\d]+/g)?.join("-") ?? "";
  const isComplete = /^[ -~]+$/.test(plain) && words.length <= MAX_SLUG_CHARACTERS;
  if (words && isComplete) return words;

  // The digest keeps apart two names that differ only in what a slug cannot hold.
  const digest = Buffer.from(shortDigest(name), "base64url").toString("hex");
  const start = words.slice(0, MAX_SLUG_CHARACTERS - DIGEST_CHARACTERS - 1) || "forum";
  return `${start}-${digest.slice(0, DIGEST_CHARACTERS)}`;
}
