import { z } from "zod";
import { memberAnswerSchema } from "@/lib/accounts/viewer";
import { editProfile, editProfileSchema } from "@/lib/content/profiles/edit-profile";
import { getProfile, profileSchema } from "@/lib/content/profiles/get-profile";
import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { leaveSchema, leaveSite } from "@/lib/moderation/removal/leave-site";

export const GET = endpoint({
  summary: "The account that is signed in, with its role",
  access: "reader",
  answer: memberAnswerSchema,
  handle: ({ viewer }) => Promise.resolve({ account: viewer }),
});

export const PATCH = endpoint({
  summary: "Edit one's own profile",
  access: "member",
  body: json(editProfileSchema),
  answer: z.object({ account: profileSchema }),
  async handle({ viewer, body }) {
    await editProfile(viewer, body);
    return { account: await getProfile(viewer.handle, viewer) };
  },
});

export const DELETE = endpoint({
  summary: "Delete your account, with your posts and messages",
  access: "leaver",
  body: json(leaveSchema),
  handle: ({ viewer, credential, body, request }) =>
    leaveSite({ member: viewer, credential }, body, request.headers),
});
