// What generated posts are put together from. `{name}` stands for a pick from `subjects[name]` or `words[name]`.

export interface Topic {
  slug: string;
  name: string;
  description: string;
  /** Hashtags, as they are typed. */
  tags: string[];
  titles: string[];
  sentences: string[];
}

export interface Language {
  /** What goes between two sentences. */
  space: string;
  /** Each of these is picked once for a whole post or thread, so that it stays on one subject. */
  subjects: Record<string, string[]>;
  words: Record<string, string[]>;
  /** Sentences that can end a paragraph on any topic. */
  asides: string[];
  /** Each of these can answer any post. */
  comments: string[];
  /** For a post with pictures of landscapes. */
  captions: string[];
  /** The line above a list. */
  listHeadings: string[];
  /** The labels of a chart's rows. */
  days: string[];
  topics: [Topic, ...Topic[]];
}

export const words = (list: string): string[] => list.split(", ");
