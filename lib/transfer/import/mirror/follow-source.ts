import { isPublished } from "@/lib/access/status";
import { isItem, type SiteRecord } from "@/lib/transfer/records/record";
import { findByRef, ownRef, withPosts } from "@/lib/transfer/records/refs";
import { noteMore, type ImportResult } from "@/lib/transfer/records/result";
import { findOutdated, takeDown, updatePost } from "./posts";
import { findThreadChanges, updateThread } from "./threads";

/**
 * Changes the posts that are here to match their records, and takes down those that are gone from their site.
 * Gives the records that are left to be written.
 */
export async function followSource(
  batch: SiteRecord[],
  result: ImportResult,
  { isDryRun = false } = {},
): Promise<SiteRecord[]> {
  const mirrored = batch.filter(isItem).filter(({ mirror }) => mirror);
  if (mirrored.length === 0) return batch;
  const here = withPosts(mirrored, await findByRef(mirrored.flatMap((it) => ownRef(it) ?? [])));

  const gone = here.flatMap(({ record, post }) =>
    record.mirror?.isGone && isPublished(post) ? post : [],
  );
  if (gone.length > 0 && !isDryRun) await takeDown(gone);
  noteMore(result, "removed", gone.length);

  const staying = here.filter(({ record }) => !record.mirror?.isGone);
  for (const change of await findThreadChanges(staying)) {
    if (!isDryRun) await updateThread(change);
    change.record.isUpdated = true;
  }
  for (const outdated of await findOutdated(staying)) {
    if (isDryRun || (await updatePost(outdated, result))) outdated.record.isUpdated = true;
  }
  return batch.filter(({ mirror }) => !mirror?.isGone);
}
