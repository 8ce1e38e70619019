// One action on many posts or threads. Each item is judged and changed by itself, exactly as its own route would.
import { z } from "zod";
import type { Member } from "@/lib/accounts/viewer";
import { slugSchema } from "@/lib/content/forums/forum";
import { ERROR_CODES, isDatabaseOutage, isRefusal, Refusal } from "@/lib/platform/errors";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { MAX_SELECTED_ITEMS } from "@/lib/platform/limits";
import { log } from "@/lib/platform/process/log";
import { takeDownPost } from "@/lib/publishing/delete-post";
import { restorePost } from "@/lib/publishing/restore-post";
import { changeThread } from "./change-thread";
import { mergeThread } from "./merge-threads";
import { optionalReasonSchema } from "./reason";
import { restoreThread, takeDownThread } from "./take-down-thread";

const ids = z
  .array(idSchema)
  .min(1, "must name an item")
  .max(MAX_SELECTED_ITEMS, `must be at most ${MAX_SELECTED_ITEMS} items`);

const REMOVALS = [
  optionalReasonSchema.extend({ action: z.literal("take_down"), ids }),
  z.strictObject({ action: z.literal("restore"), ids }),
] as const;

export const postsActionSchema = z.discriminatedUnion(
  "action",
  REMOVALS,
  "must be take_down or restore",
);

export const threadsActionSchema = z.discriminatedUnion(
  "action",
  [
    z.strictObject({ action: z.literal(["lock", "unlock", "pin", "unpin"]), ids }),
    z.strictObject({ action: z.literal("move"), ids, forum: slugSchema }),
    z.strictObject({
      action: z.literal("merge"),
      ids,
      into: idSchema.describe("The thread that stays."),
    }),
    ...REMOVALS,
  ],
  "must be lock, unlock, pin, unpin, move, merge, take_down or restore",
);
type ThreadsAction = z.output<typeof threadsActionSchema>;

export const outcomesSchema = z
  .object({
    done: z.array(z.string()),
    failed: z.array(
      z.object({
        id: z.string(),
        error: z.object({
          code: z.enum(ERROR_CODES),
          message: z.string(),
          detail: z.string().optional(),
        }),
      }),
    ),
  })
  .meta({ id: "Outcomes" });
export type Outcomes = z.output<typeof outcomesSchema>;

export function actOnPosts(
  moderator: Member,
  request: z.output<typeof postsActionSchema>,
): Promise<Outcomes> {
  return tryEach(request.ids, (id) =>
    request.action === "restore"
      ? restorePost(moderator, id)
      : takeDownPost(moderator, id, request.reason),
  );
}

export function actOnThreads(moderator: Member, request: ThreadsAction): Promise<Outcomes> {
  return tryEach(request.ids, (id) => actOnThread(moderator, id, request));
}

function actOnThread(moderator: Member, id: Id, request: ThreadsAction): Promise<unknown> {
  switch (request.action) {
    case "lock":
    case "unlock":
      return changeThread(moderator, id, { locked: request.action === "lock" });
    case "pin":
    case "unpin":
      return changeThread(moderator, id, { pinned: request.action === "pin" });
    case "move":
      return changeThread(moderator, id, { forum: request.forum });
    case "merge":
      return mergeThread(moderator, id, request.into);
    case "take_down":
      return takeDownThread(moderator, id, request.reason);
    case "restore":
      return restoreThread(moderator, id);
  }
}

/** Every id ends up in `done` or in `failed`, whatever goes wrong. */
async function tryEach(wanted: Id[], act: (id: Id) => Promise<unknown>): Promise<Outcomes> {
  const outcomes: Outcomes = { done: [], failed: [] };
  let outage: unknown;
  for (const id of new Set(wanted)) {
    try {
      // In an outage each item would only wait to fail again.
      await (outage instanceof Error ? Promise.reject(outage) : act(id));
      outcomes.done.push(id);
    } catch (err) {
      if (!isRefusal(err) && err !== outage) log.error({ err }, `A bulk action failed on ${id}`);
      if (isDatabaseOutage(err)) outage = err;
      const { code, message, detail } = isRefusal(err)
        ? err
        : new Refusal("unavailable", "The server failed. Try this item again.");
      outcomes.failed.push({ id, error: { code, message, detail } });
    }
  }
  return outcomes;
}
