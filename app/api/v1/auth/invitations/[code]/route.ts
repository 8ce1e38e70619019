import { z } from "zod";
import { endpoint } from "@/lib/http/endpoint";
import { found } from "@/lib/platform/errors";
import { findOffer, invitationCodeSchema, offerSchema } from "@/lib/sign-in/invitations/invitation";
import { accept } from "@/lib/sign-in/invitations/redeem";

const params = z.object({ code: invitationCodeSchema });

export const GET = endpoint({
  summary: "Who made an invitation, and its group, while it can be used",
  access: "public",
  throttle: "signingIn",
  params,
  answer: z.object({ invitation: offerSchema }),
  handle: async ({ params }) => ({ invitation: found(await findOffer(params.code), "invitation") }),
});

export const PUT = endpoint({
  summary: "Accept an invitation with the account that you have: join its group, and be approved",
  access: "owner",
  throttle: "signingIn",
  params,
  handle: ({ viewer, params }) => accept(viewer, params.code),
});
