import { z } from "zod";
import { newGroupSchema } from "@/lib/accounts/groups/insert-groups";
import { getGroup, groupSchema } from "@/lib/accounts/groups/read-groups";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { deleteGroup, renameGroup } from "@/lib/moderation/admin/change-groups";
import { slugSchema } from "@/lib/platform/validation";

const params = z.object({ slug: slugSchema });
const answer = z.object({ group: groupSchema });

export const GET = endpoint({
  summary: "A group",
  access: "moderator",
  params,
  answer,
  handle: async ({ params }) => ({ group: await getGroup(params.slug) }),
});

export const PATCH = endpoint({
  summary: "Rename a group",
  access: "admin",
  params,
  body: json(newGroupSchema.pick({ name: true }).required()),
  answer,
  async handle({ viewer, params, body }) {
    await renameGroup(viewer, params.slug, body.name);
    return { group: await getGroup(params.slug) };
  },
});

export const DELETE = endpoint({
  summary: "Delete a group that no forum names",
  access: "admin",
  params,
  handle: ({ viewer, params }) => deleteGroup(viewer, params.slug),
});
