import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { endpoint } from "@/lib/http/endpoint";
import { addToGroup, removeFromGroup } from "@/lib/moderation/admin/change-groups";
import { slugSchema } from "@/lib/platform/validation";

const params = z.object({ slug: slugSchema, handle: handleSchema });

export const PUT = endpoint({
  summary: "Add an account to a group",
  access: "admin",
  params,
  handle: ({ viewer, params }) => addToGroup(viewer, params.slug, params.handle),
});

export const DELETE = endpoint({
  summary: "Take an account out of a group",
  access: "admin",
  params,
  handle: ({ viewer, params }) => removeFromGroup(viewer, params.slug, params.handle),
});
