import { isPublished } from "@/lib/access/status";
import { castBallot } from "@/lib/content/polls/ballots";
import { findPoll } from "@/lib/content/polls/poll";
import { faultOfChoice } from "@/lib/content/polls/vote";
import type { Post } from "@/lib/content/posts/post";
import type { RecordOf } from "./record";
import { checkReactedTo, linkedRef, type RefKey } from "./refs";
import { refuseAt } from "./refuse-at";
import { noteSkipped, type ImportResult } from "./result";
import type { IdOf } from "./write-accounts";

/** Gives how many were new. A vote that is here already stays, since its voter may have changed it. */
export async function writeVotes(
  records: RecordOf<"vote">[],
  { idOf, byRef, result }: { idOf: IdOf; byRef: Map<RefKey, Post>; result: ImportResult },
): Promise<number> {
  let added = 0;
  for (const record of records) {
    const { at, account: handle, options } = record;
    const post = byRef.get(linkedRef(record) ?? "");
    checkReactedTo(record, post !== undefined);
    const poll = post && isPublished(post) && (await findPoll(post.id));
    if (!poll) {
      noteSkipped(result, "unpublished");
      continue;
    }
    const fault = faultOfChoice(poll, options);
    if (fault) refuseAt(at, fault);
    if (
      await castBallot(
        { postId: post.id, accountId: idOf({ handle }), options },
        { isFirstOnly: true },
      )
    )
      added++;
  }
  return added;
}
