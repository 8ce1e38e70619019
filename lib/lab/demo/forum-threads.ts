import { DAY_MS, HOUR_MS } from "@/lib/platform/time";
import { dateOf, type Fields, type Generating } from "./fields";
import type { ScriptedThread } from "./script/script";
import { THREADS, THREADS_AGE } from "./script/threads";
import { replyRef, scriptedPost, scriptedReplies } from "./scripted-posts";
import type { Subject } from "./text/writer";
import { timesBetween } from "./times";
import { LOCALES, voicesIn, type Voice } from "./voices";

const THREADS_PER_FORUM = 45;
const OLDEST_AGE = 400 * DAY_MS;
const REPLYING_MS = 4 * DAY_MS;

export function* forumThreads(generating: Generating): Generator<Fields> {
  const voices = LOCALES.flatMap((locale) => voicesIn(locale, generating.random));
  for (const voice of voices) yield* generatedThreads(voice, generating);
  for (const thread of THREADS) {
    const voice = voices.find(({ topic }) => topic.slug === thread.forum);
    yield* scriptedThread(thread, voice, generating);
  }
}

function* generatedThreads(voice: Voice, generating: Generating): Generator<Fields> {
  const { random, now } = generating;
  const forum = voice.topic.slug;
  const latest = now - THREADS_AGE - REPLYING_MS;
  const titles = new Set<string>();

  for (const start of timesBetween(now - OLDEST_AGE, latest, THREADS_PER_FORUM, random)) {
    const subject: Subject = new Map();
    let title = voice.title(subject);
    while (titles.has(title)) title = voice.title(subject);
    titles.add(title);

    const ref = `${forum}-thread-${titles.size}`;
    const opening = { author: voice.author(), body: voice.post(subject) };
    yield { type: "thread", ref, forum, title, publishedAt: dateOf(start), ...opening };
    const count = random.below(random.chance(0.08) ? 45 : 11);
    const times = timesBetween(start, start + REPLYING_MS, count, random);
    yield* generatedReplies({ thread: ref, times, voice, subject }, generating);
  }
}

interface Replying {
  thread: string;
  times: number[];
  voice: Voice;
  /** Without one, each reply has its own. */
  subject?: Subject;
}

function* generatedReplies(
  { thread, times, voice, subject }: Replying,
  { random, now }: Generating,
): Generator<Fields> {
  for (const [index, time] of times.entries()) {
    const ref = replyRef(thread, index);
    const reply = { author: voice.author(), body: voice.post(subject) };
    yield { type: "post", ref, thread, publishedAt: dateOf(time), ...reply };

    const comments = random.chance(0.2) ? 1 + random.below(5) : 0;
    for (const later of timesBetween(time, Math.min(time + DAY_MS, now), comments, random)) {
      const comment = { author: voice.author(), body: voice.comment() };
      yield { type: "post", parent: ref, publishedAt: dateOf(later), ...comment };
    }
  }
}

function* scriptedThread(
  script: ScriptedThread,
  voice: Voice | undefined,
  generating: Generating,
): Generator<Fields> {
  const { random, now } = generating;
  const { ref: thread, forum, title, replies, filler = 0 } = script;
  const [start, end] = [now - script.age, now - script.quietFor];
  const pinnedAt = script.isPinned ? dateOf(start) : undefined;
  yield* scriptedPost(
    script,
    { type: "thread", forum, title, pinnedAt, locked: script.isLocked },
    start,
    now,
  );

  const times = [...timesBetween(start, end - HOUR_MS, filler + replies.length - 1, random), end];
  if (voice) yield* generatedReplies({ thread, times: times.slice(0, filler), voice }, generating);
  yield* scriptedReplies(replies, { thread, times, first: filler }, now);
}
