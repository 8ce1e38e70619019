import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { idSchema } from "@/lib/platform/ids/id";
import { revokeInvitation } from "@/lib/sign-in/invitations/manage";

export const DELETE = endpoint({
  summary: "Revoke an invitation",
  access: "moderator",
  params: z.object({ id: idSchema }),
  handle: ({ viewer, params }) => revokeInvitation(viewer, params.id),
});
