import { createHash } from "node:crypto";
import type { Member } from "@/lib/accounts/viewer";
import { ownedSource } from "@/lib/content/posts/owned-source";
import type { RecordOf, SiteRecord } from "@/lib/transfer/records/record";
import { findByRef, ownRef, refOfLink, type RefKey } from "@/lib/transfer/records/refs";
import type { ReadOptions } from "../format";

/**
 * Filters the records that a member uploads, such as their export from another site. Only the profile posts
 * of the first account named are kept, and each is rebuilt from the fields that a member may set.
 */
export async function* keepOwn(
  records: AsyncIterable<SiteRecord>,
  member: Member,
  { skip }: ReadOptions,
): AsyncGenerator<SiteRecord> {
  const source = ownedSource(member.handle, "records");
  const refOf = (key: RefKey): string => createHash("sha256").update(key).digest("base64url");
  const kept = new Set<RefKey>();
  let owner: string | undefined;

  for await (const record of records) {
    owner ??= (
      "handle" in record
        ? record.handle
        : "body" in record && !record.deleted
          ? record.author
          : undefined
    )?.toLowerCase();
    if (
      record.type !== "post" ||
      record.author.toLowerCase() !== owner ||
      !isPlainProfilePost(record)
    ) {
      skip("not_own");
      continue;
    }

    const { at, body, media, paths, publishedAt, editedAt, place, status, replyToUrl } = record;
    const fields = {
      at,
      body,
      media,
      paths,
      publishedAt,
      editedAt,
      place,
      status,
      replyToUrl,
      audience: record.audience,
      private: record.private,
      pinned: record.pinned,
      // Nobody can check the votes that a member brings.
      poll: record.poll && { ...record.poll, votes: undefined, voters: undefined },
    };
    const [key = "", answered = ""] = [ownRef(record), refOfLink(record, "replyTo")];
    // The post may have been exported from this same site, and then keeps its source and ref.
    const isHere = (await findByRef([key])).get(key)?.authorId === member.id;
    const name = isHere ? { source: record.source, ref: record.ref } : { source, ref: refOf(key) };
    const replyTo = !isHere && kept.has(answered) ? refOf(answered) : undefined;
    if (!isHere) kept.add(key);
    yield { type: "post", author: member.handle, ...name, ...fields, replyTo };
  }
}

function isPlainProfilePost({
  thread,
  threadId,
  parent,
  repost,
  deleted,
  status = "draft",
}: RecordOf<"post">): boolean {
  return !(thread ?? threadId ?? parent ?? repost) && !deleted && status === "draft";
}
