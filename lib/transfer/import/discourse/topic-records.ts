// One topic, as the records of a thread, its replies and their likes.
import { textOf } from "@/lib/content/markdown/excerpt";
import { hashtagFor } from "@/lib/content/markdown/hashtags";
import { renderMarkdown } from "@/lib/content/markdown/render";
import { MAX_TITLE_CHARACTERS } from "@/lib/platform/limits";
import { pathOfPlace, SOURCE as source } from "@/lib/transfer/records/discourse-urls";
import { GONE, parseRecord, type SiteRecord } from "@/lib/transfer/records/record";
import type { ReadOptions } from "../format";
import { countFrom, cut, storable } from "../names";
import { paragraphs } from "../text-to-markdown";
import type { Addresses } from "./addresses";
import type { Convert } from "./cooked";
import { emojiFor } from "./emoji";
import type { People } from "./people";
import { hasResults, pollFrom } from "./polls";
import { filesFor, markdownFor } from "./post-text";
import type { KnownPost, Post, Topic } from "./shapes";
import { authorOf, likesOf, shownPosts } from "./shown";

/** The time tells two forums apart, and the topic makes a post that was moved a new one. */
export const refOf = (topic: Pick<Topic, "id">, post: KnownPost): string =>
  `${topic.id}:${post.id}:${Date.parse(post.created_at)}`;

export interface Around {
  forum: string;
  people: People;
  addresses: Addresses;
  convert: Convert;
  uploads: Map<string, string>;
  /** False if another forum's topic has this one's addresses here. */
  keepsUrls: boolean;
  options: ReadOptions;
}

/** These take down what an earlier import added, and the forum no longer shows. `isPlaced`: its category has a forum here. */
export function goneRecords(topic: Topic, at: string, isPlaced: boolean): SiteRecord[] {
  const shown = new Set<KnownPost>(shownPosts(topic));
  return [...topic.post_stream.posts, ...(topic.dogear?.withdrawn ?? [])].flatMap((post) => {
    const input = { type: "post", source, ref: refOf(topic, post), author: GONE, deleted: true };
    if (isPlaced && shown.has(post)) return [];
    return {
      ...parseRecord(input, at),
      mirror: { gone: shown.has(post) ? "for the public" : "for all" },
    };
  });
}

export async function* topicRecords(
  topic: Topic,
  file: string,
  around: Around,
): AsyncGenerator<SiteRecord> {
  const { options } = around;
  const refs = new Map<number, string>();
  let time = -Infinity;
  for (const post of shownPosts(topic)) {
    if (post.post_number > 1 && !refs.has(1)) {
      options.skip("no_parent");
      continue;
    }
    // A thread is in order of time here, and a post that was moved into a topic may be older than those before it.
    time = Math.max(time, Date.parse(post.created_at));
    const at = `${file} post ${post.post_number}`;
    const records = await options.readItem(at, () =>
      postRecords({ topic, post, at, time, refs }, around),
    );
    if (records) refs.set(post.post_number, refOf(topic, post));
    yield* records ?? [];
  }
}

interface Placed {
  topic: Topic;
  post: Post;
  at: string;
  time: number;
  /** Of the posts before it, by their numbers. */
  refs: Map<number, string>;
}

function postRecords(placed: Placed, around: Around): SiteRecord[] {
  const { topic, post, at, time } = placed;
  const { people, convert, options } = around;
  const { handle: author, stranger } = people.accountOf(authorOf(post));
  const [ref, publishedAt] = [refOf(topic, post), new Date(time).toISOString()];

  const optionOf = (html: string): string => textOf(renderMarkdown(convert(html, at).markdown));
  const [first, ...further] = post.polls.flatMap((written) => {
    const poll = pollFrom(written, publishedAt, optionOf);
    if (!poll || !hasResults(written)) options.warn(poll ? "hidden_results" : "unknown_part");
    return poll ? { name: written.name, poll } : [];
  });
  // Several polls keep their options in the text, so that each stands by its question.
  const converted = convert(post.cooked, at, further.length === 0 ? first?.name : undefined);
  const { media, paths } = filesFor(converted, around.uploads, options);
  const tags = post.post_number === 1 && topic.tags.map(hashtagFor).filter(Boolean).join(" ");
  const likers = post.dogear?.likers ?? [];

  const common = { source, author, publishedAt };
  const input = {
    ...common,
    ...(post.post_number === 1 ? threadFields(topic, around) : replyFields(placed, around)),
    ref,
    body: paragraphs(markdownFor(post, converted), tags),
    media,
    poll: first?.poll,
    editedAt: (post.version ?? 1) > 1 ? post.updated_at : undefined,
    likes: Math.max(likesOf(post) - likers.length, 0),
    oldUrl: around.keepsUrls
      ? pathOfPlace({ topic: topic.id, number: post.post_number })
      : undefined,
  };
  const strangers = { author: stranger };
  const answer = post.post_number === 1 ? answerOf(topic) : undefined;
  const mirror = {
    likes: likesOf(post),
    changedAt: Date.parse(post.updated_at ?? post.created_at),
    answer: answer ? refOf(topic, answer) : null,
  };
  // A post has one poll here, so each further one is a comment on it.
  const comments = further.map(({ name, poll }) => {
    const comment = { type: "post", ...common, ref: `${ref}:${name}`, parent: ref, body: "", poll };
    return { ...parseRecord(comment, at), strangers, mirror: {} };
  });
  const likes = likers.map(people.accountOf).map(({ handle, stranger: account }) => ({
    ...parseRecord({ type: "like", source, account: handle, post: ref, likedAt: publishedAt }, at),
    strangers: { account },
  }));
  return [{ ...parseRecord(input, at), strangers, paths, mirror }, ...comments, ...likes];
}

const isAccepted = (post: Post, topic: Topic): boolean =>
  post.accepted_answer === true || topic.accepted_answer?.post_number === post.post_number;

const answerOf = (topic: Topic): Post | undefined =>
  shownPosts(topic).find((post) => isAccepted(post, topic));

function threadFields(topic: Topic, { forum }: Around): object {
  const title = topic.title.replaceAll(/:[\w+-]+:(t\d:)?/g, (name, _, at: number) =>
    /[\w:]/.test(topic.title[at - 1] ?? "") ? name : (emojiFor(name) ?? name),
  );
  const isPinOver = Date.parse(topic.pinned_until ?? "") < Date.now();
  return {
    type: "thread",
    forum,
    title: cut(storable(title), MAX_TITLE_CHARACTERS),
    locked: Boolean(topic.closed || topic.archived),
    pinnedAt: isPinOver ? undefined : topic.pinned_at,
    views: countFrom(topic.views),
  };
}

function replyFields({ topic, post, refs }: Placed, { addresses }: Around): object {
  const number = post.reply_to_post_number ?? 0;
  const replyTo = refs.get(number);
  const there = addresses.whole(pathOfPlace({ topic: topic.id, number }));
  return {
    type: "post",
    thread: refs.get(1),
    replyTo,
    replyToUrl: number && !replyTo && !there.startsWith("/") ? there : undefined,
    answer: isAccepted(post, topic) || undefined,
  };
}
