import { entriesOfFollow, entryOfRequest } from "@/lib/accounts/relations/entries";
import { insertRequests, needingApproval } from "@/lib/accounts/relations/follow-requests";
import { insertFollows } from "@/lib/accounts/relations/insert-follows";
import type { Entry } from "@/lib/lists/list";
import { groupBy } from "@/lib/platform/collections";
import type { RecordOf } from "./record";
import { named, type IdOf } from "./write-accounts";

/** A follow becomes a request if its record says so, or if a member sent it and the followee approves followers. */
export async function writeFollows(
  records: RecordOf<"follow">[],
  {
    idOf,
    timeOf,
    isFromMember,
  }: { idOf: IdOf; timeOf(record: RecordOf<"follow">): Date; isFromMember: boolean },
): Promise<{ entries: Entry[]; follows: number; requests: number }> {
  const wanted = records
    .map((record) => ({
      followerId: idOf(named(record, "follower")),
      followeeId: idOf(named(record, "followee")),
      createdAt: timeOf(record),
      isPending: record.pending ?? false,
    }))
    .filter((it) => it.followerId !== it.followeeId);
  const guarded = new Set(isFromMember ? await needingApproval(wanted) : []);
  const byWaiting = groupBy(wanted, (it) => it.isPending || guarded.has(it));
  const follows = await insertFollows(byWaiting.get(false) ?? []);
  const requests = await insertRequests(byWaiting.get(true) ?? []);
  const entries = [...follows.flatMap(entriesOfFollow), ...requests.map(entryOfRequest)];
  return { entries, follows: follows.length, requests: requests.length };
}
