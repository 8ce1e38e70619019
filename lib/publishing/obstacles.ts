// Finds the obstacles to a post that was written earlier, at the moment that it is to go public.
import { obstaclesIn, obstaclesOfAuthor, refusalFor, type Obstacle } from "@/lib/access/writing";
import { holdStandings } from "@/lib/accounts/standing";
import { holdThreadsOf } from "@/lib/content/forums/hold-threads";
import { readThreadsOf } from "@/lib/content/forums/thread-facts";
import type { Post } from "@/lib/content/posts/post";
import { byId } from "@/lib/platform/collections";
import { found } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { site } from "@/lib/site/site";

export async function refuseIfObstructed(post: Post, overruled: Obstacle[] = []): Promise<void> {
  const obstacle = (await findObstacles([post], overruled)).get(post.id);
  if (obstacle) throw refusalFor(obstacle);
}

/** Gives each post's first obstacle. The posts go public together, so an opening post frees its replies. */
export async function findObstacles(
  locked: Post[],
  overruled: Obstacle[] = [],
): Promise<Map<Id, Obstacle>> {
  const authors = byId(await holdStandings(locked.map(({ authorId }) => authorId)));
  const threadOf = await holdThreadsOf(locked);
  const factsOf = await readThreadsOf(locked, threadOf);
  const switches = await site.read();

  const obstaclesOf = (post: Post, opened: Set<Id | null>): Obstacle[] => {
    const author = found(authors.get(post.authorId), "account");
    const kind = post.threadId === post.id ? "opening" : post.threadId ? "reply" : "comment";
    const inThread = obstaclesIn(factsOf(post), kind);
    const part = threadOf(post) ? "forum" : "timeline";
    const ofSite: Obstacle[] = switches[part] ? [] : [`${part}_off`];
    const waived = opened.has(post.threadId) ? [...overruled, "thread_gone"] : overruled;
    return [...obstaclesOfAuthor(author), ...ofSite, ...inThread].filter(
      (it) => !waived.includes(it),
    );
  };
  const openers = locked.filter(
    (post) => post.id === post.threadId && obstaclesOf(post, new Set()).length === 0,
  );
  const opened = new Set(openers.map(({ id }) => id));
  const firsts = locked.map((post) => [post.id, obstaclesOf(post, opened)[0]] as const);
  return new Map(firsts.flatMap(([id, obstacle]) => (obstacle ? [[id, obstacle]] : [])));
}
