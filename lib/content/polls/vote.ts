import { z } from "zod";
import type { StoredPoll } from "@/db/schema/posts";
import type { Member } from "@/lib/accounts/viewer";
import { loadPosts } from "@/lib/content/posts/load-posts";
import { postToAnswer } from "@/lib/content/posts/post-to-answer";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_POLL_OPTIONS } from "@/lib/platform/limits";
import { transaction } from "@/lib/platform/postgres/database";
import { castBallot } from "./ballots";
import { findPoll, isClosedAt, type PollView } from "./poll";

export const choiceSchema = z
  .array(z.int("must be an option's index").min(0, "must be an option's index"))
  .max(MAX_POLL_OPTIONS, `must be at most ${MAX_POLL_OPTIONS} options`)
  .refine((all) => new Set(all).size === all.length, "must not name an option twice")
  .describe("Indexes from 0. They replace your vote, and none takes it back.");

/** Why these options are no vote in this poll, if they are none. */
export function faultOfChoice(poll: StoredPoll, options: number[]): string | undefined {
  if (options.some((at) => at >= poll.options.length))
    return `options: must be from 0 to ${poll.options.length - 1}`;
  return options.length > 1 && !poll.multiple ? "options: this poll takes one option" : undefined;
}

export async function vote(member: Member, postId: Id, options: number[]): Promise<PollView> {
  await postToAnswer(member, postId);
  const poll = found(await findPoll(postId), "poll");
  const fault = faultOfChoice(poll, options);
  if (fault) throw new Refusal("invalid_request", fault);
  if (isClosedAt(poll, new Date()))
    throw new Refusal("conflict", "This poll has closed.", { detail: "poll_closed" });

  await transaction(() => castBallot({ postId, accountId: member.id, options }));
  return found((await loadPosts(member, [postId]))[0]?.post.poll, "poll");
}
