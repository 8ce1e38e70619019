// Unique views. A process gathers them in sketches of its own, and merges those into Postgres.
import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import { viewSketches } from "@/db/schema/counters";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import type { Viewer } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import type { Job } from "@/lib/platform/jobs/job";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { isAnyOf, transaction, tx } from "@/lib/platform/postgres/database";
import { processState } from "@/lib/platform/process/runtime";
import {
  decodeSketch,
  encodeSketch,
  estimate,
  mergeInto,
  sketchOf,
  type Sketch,
} from "./hyperloglog";
import { lockCounters, queueChanges } from "./queue";

/** The most posts tracked between two saves. Views of further posts are not counted. */
const MAX_UNSAVED_POSTS = 10_000;

export const viewsSchema = z.strictObject({
  ids: z.array(idSchema).max(MAX_PAGE_SIZE, `must be at most ${MAX_PAGE_SIZE} ids`),
  visitor: z
    .string()
    .regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits, dashes or underscores")
    .optional()
    .describe("For a reader who is not signed in: a random name that they keep."),
});

const unsaved = processState("counters.views", () => new Map<Id, Sketch>());

export function noteViews(viewer: Viewer, { ids, visitor }: z.output<typeof viewsSchema>): void {
  if (viewer.id === null && !visitor) {
    throw new Refusal("invalid_request", "visitor: is required unless you are signed in");
  }
  const reader = sketchOf(viewer.id ?? `visitor:${visitor}`);
  for (const id of ids) gather(id, reader);
}

function gather(id: Id, readers: Sketch): void {
  const sketches = unsaved();
  const sketch = sketches.get(id);
  if (sketch) mergeInto(sketch, readers);
  else if (sketches.size < MAX_UNSAVED_POSTS) sketches.set(id, new Map(readers));
}

export const saveViews: Job = {
  name: "save_views",
  everyMs: 2000,
  async run() {
    const sketches = new Map(unsaved());
    unsaved().clear();
    try {
      if (sketches.size > 0) await transaction(() => save(sketches));
    } catch (error) {
      for (const [id, sketch] of sketches) gather(id, sketch);
      throw error;
    }
  },
};

async function save(fresh: Map<Id, Sketch>): Promise<void> {
  await lockCounters();
  const stored = await tx()
    .select({ item: posts.id, bytes: viewSketches.sketch })
    .from(posts)
    .leftJoin(viewSketches, eq(viewSketches.item, posts.id))
    .where(and(isAnyOf(posts.id, [...fresh.keys()], "bigint"), isPublishedSql()));

  const grown = stored.flatMap(({ item, bytes }) => {
    const sketch = decodeSketch(bytes ?? Buffer.of());
    const before = estimate(sketch);
    if (!mergeInto(sketch, fresh.get(item) ?? sketch)) return [];
    return { item, sketch: encodeSketch(sketch), delta: estimate(sketch) - before };
  });
  if (grown.length === 0) return;

  await tx()
    .insert(viewSketches)
    .values(grown)
    .onConflictDoUpdate({ target: viewSketches.item, set: { sketch: sql`excluded.sketch` } });
  await queueChanges(grown.map(({ item, delta }) => ({ item, delta, counter: "views" })));
}
