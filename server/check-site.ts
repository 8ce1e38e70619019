import { followContent } from "@/lib/follows/lists";
import { findStaleThreads } from "@/lib/forums/check-threads";
import { forumContent, threadContent } from "@/lib/forums/lists";
import { labContent } from "@/lib/lab/posts";
import { checkLists } from "@/lib/lists/check/check-lists";
import type { Fault } from "@/lib/lists/check/fault";
import { postContent } from "@/lib/posts/lists";

/** Everything in which what is derived disagrees with the content, in the order to repair it. */
export async function* checkSite(): AsyncGenerator<Fault> {
  yield* checkLists([postContent, threadContent, forumContent, followContent, labContent]);
  yield* findStaleThreads();
}
