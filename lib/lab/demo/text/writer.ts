import type { Random } from "../random";
import { deckOf } from "./deck";
import type { Language, Topic } from "./language";

/** What a post or a thread is about, such as its book. It starts empty, and the writer fills it in. */
export type Subject = Map<string, string>;

export interface Writer {
  title(subject: Subject): string;
  post(subject?: Subject): string;
  /** One sentence. */
  note(): string;
  comment(): string;
  caption(): string;
  tag(): string;
}

/** Makes up text on a topic, without soon repeating itself: mostly a sentence or two, sometimes a list or code. */
export function writerFor(language: Language, topic: Topic, random: Random): Writer {
  function wordFor(name: string, subject: Subject): string {
    const choices = language.subjects[name];
    if (!choices) return random.pick(language.words[name] ?? []);
    const word = subject.get(name) ?? random.pick(choices);
    subject.set(name, word);
    return word;
  }

  function dealerOf(patterns: string[]): (subject?: Subject) => string {
    const deal = deckOf(patterns, random);
    return (subject = new Map()) =>
      deal().replace(/\{(\w+)\}/g, (_, name: string) => wordFor(name, subject));
  }
  const [sentence, aside] = [dealerOf(topic.sentences), dealerOf(language.asides)];
  const [title, listHeading] = [dealerOf(topic.titles), dealerOf(language.listHeadings)];

  function paragraph(subject: Subject): string {
    const sentences = Array.from({ length: 1 + random.below(3) }, () => sentence(subject));
    return [...sentences, ...(random.chance(0.25) ? [aside()] : [])].join(language.space);
  }

  const list = (): string =>
    [listHeading(), "", ...[1, 2, 3].map(() => `- ${sentence()}`)].join("\n");
  function chart(): string {
    const rows = language.days.map((day) => `${day}  ${"#".repeat(1 + random.below(12))}`);
    return ["```", ...rows, "```"].join("\n");
  }

  return {
    title: (subject) => title(subject).replaceAll("*", ""),
    note: sentence,
    comment: dealerOf(language.comments),
    caption: dealerOf(language.captions),
    tag: dealerOf(topic.tags),
    post(subject = new Map()) {
      const blocks = [paragraph(subject)];
      if (random.chance(0.15)) blocks.push(paragraph(subject));
      if (random.chance(0.03)) blocks.push(list());
      if (random.chance(0.01)) blocks.push(chart());
      return blocks.join("\n\n");
    },
  };
}
