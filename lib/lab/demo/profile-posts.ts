import { DAY_MS } from "@/lib/platform/time";
import type { Picture } from "./art/pictures";
import { authorsIn, BUSY_PROFILES, CAST, type Handle } from "./authors";
import { dateOf, mediaOf, type Fields, type Generating } from "./fields";
import { PLACES } from "./script/script";
import { PINNED_POSTS, TIMELINE, TIMELINE_AGE } from "./script/timeline";
import { scriptedProfilePosts } from "./scripted-posts";
import { deckOf } from "./text/deck";
import { timesBetween } from "./times";
import { LOCALES, voicesIn } from "./voices";

export const SITE_AGE = 1500 * DAY_MS;
const BUSY_POSTS = 2500;
/** So that a home feed has posts on both sides of its inbox's horizon. */
const RECENT = { age: 10 * DAY_MS, postsEach: 12 };

const LANDSCAPES: Picture[] = [
  "hills-dawn",
  "hills-noon",
  "hills-autumn",
  "hills-night",
  "hills-frost",
  "lake-noon",
  "lake-autumn",
  "lake-frost",
  "forest-noon",
  "forest-autumn",
  "forest-dusk",
  "forest-frost",
  "sea-dawn",
  "sea-noon",
  "sea-dusk",
  "sea-night",
  "town-dusk",
  "town-frost",
];
const PLACES_IN = {
  en: [PLACES.canal, PLACES.moor, PLACES.market, PLACES.harbour],
  zh: [PLACES.westLake, PLACES.teaHills],
};

export function* profilePosts(generating: Generating): Generator<Fields> {
  for (const locale of LOCALES) {
    for (const author of authorsIn(locale)) yield* generatedPosts(author, generating);
  }
  yield* scriptedProfilePosts([...PINNED_POSTS, ...TIMELINE], generating.now);
}

function* generatedPosts(author: Handle, { random, now }: Generating): Generator<Fields> {
  const { locale } = CAST[author];
  const voices = voicesIn(locale, random);
  const picture = deckOf(LANDSCAPES, random);
  const isBusy = BUSY_PROFILES.includes(author);
  const times = [
    ...timesBetween(
      now - SITE_AGE,
      now - RECENT.age,
      isBusy ? BUSY_POSTS : 20 + random.below(60),
      random,
    ),
    ...timesBetween(now - RECENT.age, now - TIMELINE_AGE, RECENT.postsEach, random),
  ];

  for (const time of times) {
    const voice = random.pick(voices);
    const post = { type: "post", author, publishedAt: dateOf(time) } as const;
    if (random.chance(isBusy ? 0.012 : 0.08)) {
      const pictures = Array.from({ length: random.pick([1, 1, 1, 2, 2, 3, 4]) }, picture);
      const place = random.pick(PLACES_IN[locale]);
      yield { ...post, body: voice.caption(), media: mediaOf(pictures, author), place };
    } else {
      const text = random.chance(0.4) ? voice.note() : voice.post();
      const isTagged = random.chance(now - time < RECENT.age ? 0.35 : 0.03);
      yield { ...post, body: isTagged ? `${text}\n\n${voice.tag()}` : text };
    }
  }
}
