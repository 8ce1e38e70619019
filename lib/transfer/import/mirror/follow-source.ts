import { isPublished } from "@/lib/access/status";
import { byId } from "@/lib/platform/collections";
import { is, isItem, type SiteRecord } from "@/lib/transfer/records/record";
import { findByRef, ownRef, withPosts } from "@/lib/transfer/records/refs";
import { noteMore, type ImportResult } from "@/lib/transfer/records/result";
import { followAccounts } from "./accounts";
import { findOutdated, findTakenDown, putBack, takeDown, updatePost } from "./posts";
import { findThreadChanges, updateThread } from "./threads";

/**
 * Changes the posts and accounts that are here to match their records, and takes down those that are gone from their site.
 * Gives the records that are left to be written.
 */
export async function followSource(
  batch: SiteRecord[],
  result: ImportResult,
  { isDryRun = false } = {},
): Promise<SiteRecord[]> {
  if (!isDryRun) await followAccounts(batch.filter(is("account")).filter(({ mirror }) => mirror));
  const mirrored = batch.filter(isItem).filter(({ mirror }) => mirror);
  if (mirrored.length === 0) return batch;
  const here = withPosts(mirrored, await findByRef(mirrored.flatMap((it) => ownRef(it) ?? [])));

  const gone = here.flatMap(({ record: { mirror }, post }) =>
    isPublished(post) && (mirror?.gone === "for all" || (mirror?.gone && !post.closedIn))
      ? post
      : [],
  );
  if (gone.length > 0 && !isDryRun) await takeDown(gone);
  noteMore(result, "removed", gone.length);

  const staying = here.filter(({ record }) => !record.mirror?.gone);
  for (const change of await findThreadChanges(staying)) {
    if (!isDryRun) await updateThread(change);
    change.record.isUpdated = true;
  }
  // Only now, when their threads are in the right forums.
  const back = byId(await findTakenDown(staying.map(({ post }) => post)));
  if (back.size > 0 && !isDryRun) await putBack([...back.values()]);
  for (const { record, post } of staying) if (back.has(post.id)) record.isUpdated = true;

  for (const outdated of await findOutdated(staying)) {
    if (isDryRun || (await updatePost(outdated, result))) outdated.record.isUpdated = true;
  }
  return batch.filter(({ mirror }) => !mirror?.gone);
}
