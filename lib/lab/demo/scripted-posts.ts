// Turns scripted posts into records.
import { found } from "@/lib/platform/errors";
import { HOUR_MS } from "@/lib/platform/time";
import { dateOf, mediaOf, quoteOf, type Fields } from "./fields";
import type { ProfilePost, Reply, ScriptedPost } from "./script/script";

/** What makes a post a thread, a reply, a comment or a profile post. */
type Placing =
  | { type: "thread"; forum: string; title: string; locked?: boolean; pinnedAt?: string }
  | ({ type: "post"; thread?: string; parent?: string } & Pick<
      ProfilePost,
      "place" | "quote" | "pinned"
    >);

/** The time of the answer at `index`. Answers come hours later, or sooner if the post is new. */
const answeredAt = (time: number, index: number, now: number): number =>
  time + Math.min(now - time, 4 * HOUR_MS) * (1 - 0.75 ** (index + 1));

/** The post, and then its comments. */
export function* scriptedPost(
  post: ScriptedPost & { ref: string },
  placing: Placing,
  time: number,
  now: number,
): Generator<Fields> {
  const { ref, by: author, body, pictures, poll, likes = 0, comments = [] } = post;
  const media = pictures && mediaOf(pictures, author);
  yield { ...placing, ref, author, body, media, poll, likes, publishedAt: dateOf(time) };
  for (const [index, comment] of comments.entries()) {
    const named = { ref: `${ref}-comment-${index + 1}`, ...comment };
    yield* scriptedPost(named, { type: "post", parent: ref }, answeredAt(time, index, now), now);
  }
}

export function* scriptedProfilePosts(posts: ProfilePost[], now: number): Generator<Fields> {
  for (const [index, post] of posts.toSorted((a, b) => b.age - a.age).entries()) {
    const { ref = `scripted-${index}`, age, place, quote, pinned, repostedBy = [] } = post;
    yield* scriptedPost({ ...post, ref }, { type: "post", place, quote, pinned }, now - age, now);
    for (const [at, author] of repostedBy.entries()) {
      const publishedAt = dateOf(answeredAt(now - age, at, now));
      yield { type: "post", author, repost: ref, body: "", publishedAt };
    }
  }
}

/** `times` are those of all the thread's replies, and `first` is the index among them of the script's first. */
export function* scriptedReplies(
  script: Reply[],
  { thread, times, first }: { thread: string; times: number[]; first: number },
  now: number,
): Generator<Fields> {
  const replies = script.map((reply, at) => ({ ref: replyRef(thread, first + at), ...reply }));
  for (const [at, { quoting, ...reply }] of replies.entries()) {
    let { body } = reply;
    if (quoting) {
      const { ref, by } = found(
        replies.find((it) => it.body.includes(quoting)),
        "quoted reply",
      );
      body = quoteOf({ ref, author: by }, quoting) + body;
    }
    const time = found(times[first + at], "time of a reply");
    yield* scriptedPost({ ...reply, body }, { type: "post", thread }, time, now);
  }
}

/** A thread's first reply has the ref `THREAD-1`. */
export const replyRef = (thread: string, index: number): string => `${thread}-${index + 1}`;
