import { randomUUID } from "node:crypto";
import type { Id } from "@/lib/ids/id";
import type { Write } from "./plan";

export const TRAFFIC_SOURCE = "traffic";

/** The list that the traffic goes to, and the means to write there. */
export interface Road {
  author: string;
  /** Without one, it is the author's profile. */
  threadId?: Id;
  /** The span that backdated posts fall in. */
  past: { from: number; to: number };
  /** The live posts that traffic has written there. It deletes no others. */
  own: Id[];
  ingest(lines: string): Promise<{ ids: Record<string, Id> }>;
  remove(id: Id): Promise<void>;
}

/** Gives the posts that it wrote or deleted. */
export async function perform({ kind, bodies, choice }: Write, road: Road): Promise<Id[]> {
  const { author, threadId, past, own } = road;
  if (kind === "deletions") {
    const doomed = own.splice(Math.floor(choice * own.length), 1);
    for (const id of doomed) await road.remove(id);
    return doomed;
  }

  // Undated records of one request are all dated its instant, by the site's own clock.
  const publishedAt =
    kind === "backdated" ? new Date(past.from + choice * (past.to - past.from)) : undefined;
  const fields = { type: "post", source: TRAFFIC_SOURCE, author, threadId, publishedAt };
  const records = bodies.map((body) => ({ ...fields, ref: randomUUID(), body }));
  const { ids } = await road.ingest(records.map((record) => JSON.stringify(record)).join("\n"));
  const written = records.flatMap(({ ref }) => ids[ref] ?? []);
  own.push(...written);
  return written;
}

const DAY_MS = 86_400_000;

/** From a list's first post to now, or the last day if the list is younger than that. */
export function pastOf(firstPublishedAt: string | undefined): Road["past"] {
  const to = Date.now();
  return { from: Math.min(Date.parse(firstPublishedAt ?? "") || to, to - DAY_MS), to };
}
