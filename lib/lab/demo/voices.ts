import { authorsIn, type Author, type Handle } from "./authors";
import type { Random } from "./random";
import { CHINESE } from "./text/chinese";
import { deckOf } from "./text/deck";
import { ENGLISH } from "./text/english";
import type { Topic } from "./text/language";
import { writerFor, type Writer } from "./text/writer";

export const LANGUAGES = { en: ENGLISH, zh: CHINESE };
export const LOCALES = ["en", "zh"] as const;

/** The authors of one language, writing on one topic. */
export interface Voice extends Writer {
  topic: Topic;
  /** Never the same twice running. */
  author(): Handle;
}

/** One for each of the language's topics. */
export function voicesIn(locale: Author["locale"], random: Random): [Voice, ...Voice[]] {
  const language = LANGUAGES[locale];
  const voiceOn = (topic: Topic): Voice => ({
    ...writerFor(language, topic, random),
    topic,
    author: deckOf(authorsIn(locale), random),
  });
  const [first, ...others] = language.topics;
  return [voiceOn(first), ...others.map(voiceOn)];
}
