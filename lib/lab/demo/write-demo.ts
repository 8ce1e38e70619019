// Writes the demo's records. An import would do, but it spools and checks its input first, and keeps its
// transactions short for other users. The demo needs neither, and its links need the ids of earlier posts.
import type { Post } from "@/lib/content/posts/post";
import { chunks } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Progress } from "@/lib/transfer/import/import-records";
import { filesOf, isItem, type SiteRecord } from "@/lib/transfer/records/record";
import { namedRefs, ownRef, refKey, type RefKey } from "@/lib/transfer/records/refs";
import { emptyResult } from "@/lib/transfer/records/result";
import { writeRecords } from "@/lib/transfer/records/write-records";
import type { StoredPictures } from "./art/store-pictures";
import { DEMO_SOURCE } from "./fields";

const RECORDS_PER_BATCH = 2000;
const LINK = /(?<=\(\/[pt]\/)ref:([\w-]+)/g;

export type PostOf = (ref: string) => Pick<Post, "id" | "authorId" | "publishedAt">;

/**
 * Writes in rounds. A post that links to another waits for a round after that one's. A record with pictures
 * waits for the second round, so that they can be drawn during the first.
 */
export async function writeDemo(
  records: SiteRecord[],
  drawing: Promise<StoredPictures>,
  report: (progress: Progress) => void,
): Promise<PostOf> {
  const written = new Map<RefKey, ReturnType<PostOf>>();
  const postOf: PostOf = (ref) => found(written.get(refKey(DEMO_SOURCE, ref)), `post ${ref}`);
  let done = 0;

  /** Gives the records that must wait. */
  async function writeRound(left: SiteRecord[], pictures?: StoredPictures): Promise<SiteRecord[]> {
    const { ready, waiting } = splitOffWaiting(
      left,
      (record) =>
        (pictures !== undefined || filesOf(record).length === 0) &&
        linksIn(record).every((ref) => written.has(ref)),
    );
    if (pictures && ready.length === 0) throw new Error(`${waiting[0]?.at} links to no post.`);

    for (const batch of chunks(ready, RECORDS_PER_BATCH)) {
      const complete = batch.map((record) => completed(record, postOf, pictures));
      const posts = await writeRecords(complete, emptyResult("records"), { isQuiet: true });
      for (const [ref, { id, authorId, publishedAt }] of posts)
        written.set(ref, { id, authorId, publishedAt });
      report({ stage: "writing", done: (done += batch.length), total: records.length });
    }
    return waiting;
  }

  const [afterFirst, pictures] = await Promise.all([writeRound(records), drawing]);
  for (let left = afterFirst; left.length > 0;) left = await writeRound(left, pictures);
  return postOf;
}

function linksIn(record: SiteRecord): RefKey[] {
  if (!("body" in record && record.body.includes("ref:"))) return [];
  return [...record.body.matchAll(LINK)].map(([, ref = ""]) => refKey(DEMO_SOURCE, ref));
}

/** What answers a waiting post waits too. So do the later messages of a conversation, which are written in order. */
function splitOffWaiting(
  records: SiteRecord[],
  canWrite: (record: SiteRecord) => boolean,
): { ready: SiteRecord[]; waiting: SiteRecord[] } {
  const [ready, waiting] = [[] as SiteRecord[], [] as SiteRecord[]];
  const late = new Set<RefKey | undefined>();
  for (const record of records) {
    const isMessage = record.type === "message";
    const needs = isMessage ? [record.conversation] : namedRefs(record);
    if (canWrite(record) && !needs.some((ref) => late.has(ref))) ready.push(record);
    else {
      waiting.push(record);
      if (isMessage) late.add(record.conversation);
      if (isItem(record)) late.add(ownRef(record));
    }
  }
  return { ready, waiting };
}

function completed(record: SiteRecord, postOf: PostOf, pictures?: StoredPictures): SiteRecord {
  const files = filesOf(record);
  if (files.length + linksIn(record).length === 0) return record;
  return {
    ...record,
    ...("body" in record && {
      body: record.body.replace(LINK, (_, ref: string) => postOf(ref).id),
    }),
    stored: new Map(files.map(({ file }) => [file, found(pictures?.get(file), "picture")])),
  };
}
