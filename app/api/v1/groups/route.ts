import { z } from "zod";
import { newGroupSchema } from "@/lib/accounts/groups/insert-groups";
import { allGroups, getGroup, groupSchema } from "@/lib/accounts/groups/read-groups";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";
import { createGroup } from "@/lib/moderation/admin/change-groups";

export const GET = listEndpoint("The groups, without the built-in ones", allGroups, "moderator");

export const POST = endpoint({
  summary: "Create a group",
  access: "admin",
  body: json(newGroupSchema),
  status: 201,
  answer: z.object({ group: groupSchema }),
  async handle({ viewer, body }) {
    await createGroup(viewer, body);
    return { group: await getGroup(body.slug) };
  },
});
