// A first reading of all topics, for what must be known before any is converted.
import { basename } from "node:path";
import { decodeHTML } from "entities";
import { chunks } from "@/lib/platform/collections";
import { ROWS_PER_INSERT } from "@/lib/platform/postgres/database";
import { pathOfPlace } from "@/lib/transfer/records/discourse-urls";
import { findRefsAt } from "@/lib/transfer/records/old-urls";
import type { ReadOptions } from "../format";
import { forumNamedIn } from "./addresses";
import { categoryOf, type Categories } from "./categories";
import { originOf } from "./people";
import { readTopic, type Saved } from "./saved-files";
import type { Member } from "./shapes";
import { authorOf, shownPosts } from "./shown";
import { refOf } from "./topic-records";

/** The badge beside a quoted topic's title, which is all that a topic tells of a category's name. */
const BADGE =
  /href="[^"]{0,200}\/c\/[^"]{1,200}\/(\d+)"(?:(?!<\/a>)[^]){0,600}?class="badge-category[ "][^>]*>([^<]+)</g;

export interface Survey {
  /** The files of the topics that can be read. */
  topics: string[][];
  address: string | undefined;
  members: Member[];
  /** One post of each author, by their origin. */
  refs: Map<string, string>;
  /** Those with a topic to import, and their names if a post gives them. */
  categories: Map<number, string | undefined>;
  /** The topics to import whose addresses no other forum's topic has here. */
  moving: Set<number>;
}

export async function survey(
  saved: Saved,
  categories: Categories,
  { readItem }: ReadOptions,
): Promise<Survey> {
  const { address: given, members = [], groups = [] } = saved.site?.dogear ?? {};
  const people = new Map<string, Member>();
  const [topics, used, names] = [[] as string[][], new Set<number>(), new Map<number, string>()];
  const [openings, refs] = [new Map<number, string>(), new Map<string, string>()];
  let address = given;

  for (const files of saved.topics) {
    const topic = await readItem(basename(files[0] ?? ""), () => readTopic(files));
    if (!topic) continue;
    topics.push(files);
    for (const post of categories.whySkipped(categoryOf(topic)) ? [] : shownPosts(topic)) {
      if (post.post_number === 1) openings.set(topic.id, refOf(topic, post));
      if (!refs.has(originOf(authorOf(post))))
        refs.set(originOf(authorOf(post)), refOf(topic, post));
      used.add(categoryOf(topic));
      address ??= forumNamedIn(post);
      for (const person of [authorOf(post), ...(post.dogear?.likers ?? [])])
        people.set(originOf(person), { ...person, ...people.get(originOf(person)) });
      for (const [, id, name = ""] of post.cooked.matchAll(BADGE))
        names.set(Number(id), Buffer.from(decodeHTML(name)).toString());
    }
  }
  for (const person of [...groups.flatMap((it) => it.members), ...members]) {
    const known = people.get(originOf(person));
    // Somebody who never confirmed their address, or only ever sent mail, needs no account.
    const { active, staged }: Member = person;
    if (known ?? (active !== false && !staged))
      people.set(originOf(person), { ...known, ...person });
  }

  const moving = new Set<number>();
  for (const some of chunks([...openings], ROWS_PER_INSERT)) {
    const pathOf = (topic: number): string => pathOfPlace({ topic, number: 1 });
    const here = await findRefsAt(some.map(([topic]) => pathOf(topic)));
    for (const [topic, ref] of some)
      if (!here.has(pathOf(topic)) || here.get(pathOf(topic)) === ref) moving.add(topic);
  }
  return {
    topics,
    address,
    members: [...people.values()],
    refs,
    moving,
    categories: new Map([...used].map((id) => [id, names.get(id)])),
  };
}
