// What an admin chooses for a forum.
import { z } from "zod";
import { Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import {
  MAX_DESCRIPTION_CHARACTERS,
  MAX_GROUPS_PER_RIGHT,
  MAX_NAME_CHARACTERS,
} from "@/lib/platform/limits";
import { filledTextUpTo, slugSchema, textUpTo } from "@/lib/platform/validation";
import type { Forum } from "./entries";

const groupsSchema = z
  .array(slugSchema, "must be a list of groups' slugs")
  .max(MAX_GROUPS_PER_RIGHT, `must be at most ${MAX_GROUPS_PER_RIGHT} groups`);

export const accessSchema = z.strictObject({
  read: groupsSchema.describe("The groups that may read it."),
  reply: groupsSchema.describe("Those of its readers who may reply and comment."),
  start: groupsSchema.describe("Those of its readers who may start a thread."),
});
export type ForumAccess = z.output<typeof accessSchema>;

export const OPEN_ACCESS: ForumAccess = {
  read: ["everyone"],
  reply: ["members"],
  start: ["members"],
};

export const forumSettingsSchema = z.strictObject({
  slug: slugSchema,
  name: filledTextUpTo(MAX_NAME_CHARACTERS).optional(),
  description: textUpTo(MAX_DESCRIPTION_CHARACTERS).optional(),
  access: accessSchema
    .partial()
    .optional()
    .describe("Staff and its own moderators may always do everything."),
  parent: slugSchema
    .nullish()
    .describe("Makes it a subforum. Only its parent's readers may then read it."),
  marksAnswers: z
    .boolean()
    .optional()
    .describe("Lets a thread's starter mark one reply as the answer."),
  section: textUpTo(MAX_NAME_CHARACTERS)
    .optional()
    .describe("The heading to list it under. Empty for none."),
  color: z
    .string()
    .regex(/^#[\da-f]{6}$/i, "must be like #0f766e")
    .toLowerCase()
    .nullish(),
});
export type ForumSettings = z.output<typeof forumSettingsSchema>;

export const accessOf = (forum: Forum): ForumAccess => ({
  read: forum.readGroups,
  reply: forum.replyGroups,
  start: forum.startGroups,
});

/** The forum with these settings. `arrangeForums` then works out what follows from them. */
export function withSettings(forum: Forum, settings: Partial<ForumSettings>, all: Forum[]): Forum {
  const {
    slug = forum.slug,
    name = forum.name,
    description = forum.description,
    color = forum.color,
  } = settings;
  const { read, reply, start } = {
    ...accessOf(forum),
    ...inherited(forum, settings, all),
    ...settings.access,
  };
  return {
    ...forum,
    ...{ slug, name, description, color },
    marksAnswers: settings.marksAnswers ?? forum.marksAnswers,
    section: settings.section?.trim() ?? forum.section,
    parentId:
      settings.parent === undefined
        ? forum.parentId
        : settings.parent && parentFor(forum, settings.parent, all),
    readGroups: [...new Set(read)],
    replyGroups: [...new Set(reply)],
    startGroups: [...new Set(start)],
  };
}

/** A forum that was closed only by its parent stays closed when it leaves that parent. */
function inherited(
  forum: Forum,
  { parent }: Partial<ForumSettings>,
  all: Forum[],
): Partial<ForumAccess> {
  const former = all.find(({ id }) => id === forum.parentId);
  const isLeaving = former?.isClosed && parent !== undefined && parent !== former.slug;
  const isWide = forum.readGroups.some((group) => group === "everyone" || group === "members");
  return isLeaving && isWide ? { read: former.readGroups } : {};
}

function parentFor(forum: Forum, slug: string, all: Forum[]): Id {
  const parent = all.find((it) => it.slug === slug && it.id !== forum.id);
  if (!parent) throw new Refusal("invalid_request", `parent: no other forum is named ${slug}`);
  if (parent.parentId || all.some(({ parentId }) => parentId === forum.id))
    throw new Refusal("invalid_request", "parent: a subforum cannot have subforums", {
      detail: "subforum_depth",
    });
  return parent.id;
}
