import { z } from "zod";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { listEndpoint } from "@/lib/http/list-endpoint";
import { allInvitations, invitationSchema } from "@/lib/sign-in/invitations/list-invitations";
import { createInvitation, newInvitationSchema } from "@/lib/sign-in/invitations/manage";

export const GET = listEndpoint(
  "The invitations that staff have made",
  allInvitations,
  "moderator",
);

export const POST = endpoint({
  summary: "Make an invitation link",
  access: "moderator",
  body: json(newInvitationSchema, { isOptional: true }),
  status: 201,
  answer: z.object({ invitation: invitationSchema }),
  handle: async ({ viewer, body }) => ({ invitation: await createInvitation(viewer, body) }),
});
