import { holdActive } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import type { Post } from "@/lib/content/posts/post";
import { muteOrBlock } from "@/lib/discovery/change-relations/mute-or-block";
import { addForumWatches } from "@/lib/discovery/dog-ears/watch";
import { transaction } from "@/lib/platform/postgres/database";
import { lockWork } from "@/lib/platform/postgres/locks";
import { addGains, findGains, noteGains } from "./history";
import { prepareTexts } from "./prepare-texts";
import { is, isItem, type SiteRecord } from "./record";
import { findByRef, namedRefs, ownRef, withPosts, type RefKey } from "./refs";
import type { ImportResult } from "./result";
import { writeAccounts } from "./write-accounts";
import { writeFollows } from "./write-follows";
import { writeForums } from "./write-forums";
import { writeGroups } from "./write-groups";
import { writeItems } from "./write-items";
import { writeMessages } from "./write-messages";
import { writeNotes } from "./write-notes";
import { silence, writeReactions } from "./write-reactions";
import { writeSite } from "./write-site";
import { writeVotes } from "./write-votes";

export interface WriteOptions {
  maxTotalDepth?: number;
  /** Not even a like that is dated now notifies anyone. */
  isQuiet?: boolean;
  /** The member who sent them, and not the operator. The rules of review apply. */
  uploader?: Member;
}

/**
 * The one path by which records enter the site. Writes all of them or none, adds what it did to
 * `result`, and gives the post that each ref stands for.
 */
export async function writeRecords(
  records: SiteRecord[],
  result: ImportResult,
  { maxTotalDepth = Infinity, isQuiet, uploader }: WriteOptions = {},
): Promise<Map<RefKey, Post>> {
  const texts = await prepareTexts(records, uploader);
  const before = structuredClone(result);
  return transaction(async () => {
    // A second run, after a deadlock, must not count the first one's records again.
    resetResult(result, before);
    // One batch at a time, so that two senders of one ref cannot both find it new.
    await lockWork("records");
    if (uploader) await holdActive(uploader);
    const refs = [
      ...records.filter(isItem).flatMap((it) => ownRef(it) ?? []),
      ...records.flatMap(namedRefs),
    ];
    const byRef = await findByRef([...new Set(refs)]);
    const fresh = withoutKnownItems(records, new Set(byRef.keys()));
    const gains = await findGains(withPosts(records, byRef));
    const [now, skippedBefore] = [new Date(), result.skipped];
    const timeOf = ({ createdAt = Infinity }): Date => new Date(Math.min(createdAt, now.getTime()));

    const settings = await writeSite(fresh);
    const { idOf, applied: accounts } = await writeAccounts(fresh, result);
    const groups = await writeGroups(fresh, idOf);
    const forums = await writeForums(fresh, idOf);
    let mutesAndBlocks = 0;
    for (const record of fresh.filter(is("mute", "block"))) {
      const member = { id: idOf({ handle: record.account }) };
      if (await muteOrBlock(member, `${record.type}s`, record.target, timeOf(record)))
        mutesAndBlocks++;
    }
    const ties = await writeFollows(fresh.filter(is("follow")), {
      idOf,
      timeOf,
      isFromMember: uploader !== undefined,
    });
    result.follows += ties.follows;

    const entries = [...groups.entries, ...ties.entries];
    const around = { idOf, forums, byRef, entries, result, now, maxTotalDepth, texts };
    const items = await writeItems(fresh.filter(isItem), around);
    await addGains(gains);
    const updated = noteGains(result, gains, records);
    const reactions = await writeReactions(fresh.filter(is("like", "bookmark", "share")), around);
    const votes = await writeVotes(fresh.filter(is("vote")), around);
    if (isQuiet) await silence(reactions);
    const messages = await writeMessages(fresh, around);
    const notes = await writeNotes(fresh, idOf);
    const watches = await addForumWatches(
      fresh.filter(is("watch")).map(({ account, forum }) => ({
        accountId: idOf({ handle: account }),
        forumId: forums.forumOf(forum).id,
      })),
    );

    const applied =
      settings +
      accounts +
      forums.applied +
      mutesAndBlocks +
      groups.applied +
      ties.follows +
      ties.requests +
      items +
      updated +
      reactions.length +
      votes +
      messages +
      notes +
      watches;
    result.unchanged += records.length - applied - (result.skipped - skippedBefore);
    return byRef;
  });
}

function resetResult(result: ImportResult, to: ImportResult): void {
  for (const field of Object.keys(result)) Reflect.deleteProperty(result, field);
  Object.assign(result, structuredClone(to));
}

/** Leaves out those whose ref is `known`, and adds the others' to it. */
export function withoutKnownItems(records: SiteRecord[], known: Set<RefKey>): SiteRecord[] {
  return records.filter((record) => {
    const ref = isItem(record) ? ownRef(record) : undefined;
    return ref === undefined || (!known.has(ref) && known.add(ref));
  });
}
