import { z } from "zod";
import { handleSchema } from "@/lib/accounts/account";
import { endpoint } from "@/lib/http/endpoint";
import { clearProfile } from "@/lib/moderation/clear-profile";

export const DELETE = endpoint({
  summary: "Clear an account's name, bio, links, avatar and banner",
  access: "moderator",
  params: z.object({ handle: handleSchema }),
  handle: ({ viewer, params }) => clearProfile(viewer, params.handle),
});
