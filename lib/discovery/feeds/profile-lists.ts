import { profileList } from "@/lib/content/posts/entries";
import { forAudience, type List } from "@/lib/lists/list";
import { statesOf } from "@/lib/lists/peek";
import { chunks } from "@/lib/platform/collections";
import type { Id } from "@/lib/platform/ids/id";

/** All of an account's profile posts, as a follower sees them. */
export function listsToFollow(author: Id): [forAnyone: List, forFollowers: List] {
  const list = profileList(author);
  return [list, forAudience(list, author)];
}

/** A number that grows with each change of an account's profile posts, and whether any was for followers. */
export async function profileVersionsOf(
  authors: Id[],
): Promise<{ version: number; hasPart: boolean }[]> {
  const states = await statesOf(authors.flatMap(listsToFollow));
  return [...chunks(states, 2)].map(([whole, part]) => ({
    version: (whole?.version ?? 0) + (part?.version ?? 0),
    hasPart: Boolean(part?.version),
  }));
}
