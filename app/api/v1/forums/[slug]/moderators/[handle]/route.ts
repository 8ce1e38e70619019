import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { appointModerator, dismissModerator } from "@/lib/content/forums/forum-moderators";
import { endpoint } from "@/lib/http/endpoint";
import { slugSchema } from "@/lib/platform/validation";

const params = z.object({ slug: slugSchema, handle: handleSchema });

export const PUT = endpoint({
  summary: "Make an account a moderator of a forum",
  access: "admin",
  params,
  handle: ({ viewer, params }) => appointModerator(viewer, params.slug, params.handle),
});

export const DELETE = endpoint({
  summary: "End an account's moderation of a forum",
  access: "admin",
  params,
  handle: ({ viewer, params }) => dismissModerator(viewer, params.slug, params.handle),
});
