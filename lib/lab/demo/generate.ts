import { DAY_MS } from "@/lib/platform/time";
import { isItem, parseRecord, type SiteRecord } from "@/lib/transfer/records/record";
import { CAST, READER_NAMES } from "./authors";
import { dateOf, DEMO_SOURCE, type Fields, type Generating } from "./fields";
import { forumThreads } from "./forum-threads";
import { likesOf, READERS } from "./likes";
import { longThread } from "./long-thread";
import { profilePosts, SITE_AGE } from "./profile-posts";
import { seededRandom } from "./random";
import { ANNOUNCEMENTS } from "./script/threads";
import { conversations, follows, memberReactions } from "./social";
import { LANGUAGES } from "./voices";

/** The demo's records. The same seed and `now` give the same ones. */
export function* generateDemo(seed: number, now: number): Generator<SiteRecord> {
  const generating = { random: seededRandom(seed), now };
  const liking = { random: seededRandom(seed + 1), now };
  let count = 0;
  for (const { likes, ...fields } of generateFields(generating)) {
    const at = `demo record ${++count}`;
    const record = parseRecord(fields, at, defaultsFor(fields.type, `item-${count}`));
    yield record;
    if (!isItem(record)) continue;
    for (const like of likesOf(record, likes, liking))
      yield parseRecord(like, at, { source: DEMO_SOURCE });
  }
}

/** Every post has a ref, so that a fill that was interrupted does not write it twice. */
function defaultsFor(type: Fields["type"], ref: string): object {
  if (type === "conversation" || type === "message") return {};
  return type === "post" ? { source: DEMO_SOURCE, ref } : { source: DEMO_SOURCE };
}

function* generateFields(generating: Generating): Generator<Fields> {
  yield* accountsAndForums(generating);
  for (const part of [
    profilePosts,
    forumThreads,
    longThread,
    follows,
    memberReactions,
    conversations,
  ])
    yield* part(generating);
}

function* accountsAndForums({ now }: Generating): Generator<Fields> {
  const daysBeforeOpening = (days: number): string => dateOf(now - SITE_AGE - days * DAY_MS);
  for (const [index, [handle, author]] of Object.entries(CAST).entries()) {
    const { locale, avatar, banner, ...profile } = author;
    yield { type: "account", handle, ...profile, createdAt: daysBeforeOpening(11 * index) };
    // Pictures are written later, and only the record that creates an account may give its role and date.
    yield { type: "account", handle, avatar, banner };
  }
  for (const [index, handle] of READERS.entries())
    yield {
      type: "account",
      handle,
      name: READER_NAMES[index],
      createdAt: daysBeforeOpening(index),
    };

  const topics = Object.values(LANGUAGES).flatMap((language) => language.topics);
  for (const [index, { slug, name, description }] of [ANNOUNCEMENTS, ...topics].entries())
    yield { type: "forum", slug, name, description, createdAt: daysBeforeOpening(10 - index) };
}
