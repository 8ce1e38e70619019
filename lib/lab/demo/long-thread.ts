import { DEFAULT_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { DAY_MS, MINUTE_MS } from "@/lib/platform/time";
import { dateOf, quoteOf, type Fields, type Generating } from "./fields";
import {
  DEEP_REPLIES,
  LATEST_REPLIES,
  LONG_THREAD_REF,
  OPENING_REPLIES,
} from "./script/long-thread";
import { replyRef, scriptedPost, scriptedReplies } from "./scripted-posts";
import { timesBetween } from "./times";
import { voicesIn, type Voice } from "./voices";

const REPLIES = 50_000;
const AGE = 1000 * DAY_MS;
const QUIET_FOR = 2 * MINUTE_MS;

/** By the index of their first reply. The opening post takes one slot of page 1. */
const SCRIPTS = new Map([
  [0, OPENING_REPLIES],
  [999 * DEFAULT_PAGE_SIZE - 1, DEEP_REPLIES],
  [REPLIES - LATEST_REPLIES.length, LATEST_REPLIES],
]);

const OPENING = {
  ref: LONG_THREAD_REF,
  by: "night_reader",
  body: "One thread, for ever. Say what you are reading and where you left off.\n\nJump to any page: it will hold the same posts when you come back to it.",
  likes: 48,
} as const;
const TITLE = "What are you reading today? 今天在读什么？";

export function* longThread({ random, now }: Generating): Generator<Fields> {
  const [[english], [chinese]] = [voicesIn("en", random), voicesIn("zh", random)];
  const [thread, start, end] = [LONG_THREAD_REF, now - AGE, now - QUIET_FOR];
  const forum = english.topic.slug;
  yield* scriptedPost(OPENING, { type: "thread", forum, title: TITLE }, start, now);

  const times = [...timesBetween(start, end - MINUTE_MS, REPLIES - 1, random), end];
  let scriptEnd = 0;
  /** A recent reply of one sentence, which the next in its language may quote. */
  let quotable: { ref: string; author: string; body: string; voice: Voice } | undefined;

  for (const [index, time] of times.entries()) {
    const script = SCRIPTS.get(index);
    if (script) {
      yield* scriptedReplies(script, { thread, times, first: index }, now);
      [scriptEnd, quotable] = [index + script.length, undefined];
    }
    if (index < scriptEnd) continue;

    const voice = random.chance(0.25) ? chinese : english;
    const [ref, author] = [replyRef(thread, index), voice.author()];
    let body: string;
    if (quotable?.voice === voice && quotable.author !== author && random.chance(0.02)) {
      body = quoteOf(quotable, quotable.body) + voice.comment();
      quotable = undefined;
    } else if (random.chance(0.25)) {
      body = voice.note();
      quotable = { ref, author, body, voice };
    } else body = voice.post();
    yield { type: "post", ref, thread, author, body, publishedAt: dateOf(time) };
  }
}
