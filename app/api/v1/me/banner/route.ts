import { z } from "zod";
import { removeProfileImage, uploadProfileImage } from "@/lib/content/media/upload";
import { getProfile, profileSchema } from "@/lib/content/profiles/get-profile";
import { file } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";

export const PUT = endpoint({
  summary: "Set your banner",
  access: "member",
  body: file,
  answer: z.object({ account: profileSchema }),
  async handle({ viewer, body }) {
    await uploadProfileImage(viewer, "banner", body);
    return { account: await getProfile(viewer.handle, viewer) };
  },
});

export const DELETE = endpoint({
  summary: "Remove your banner",
  access: "member",
  handle: ({ viewer }) => removeProfileImage(viewer, "banner"),
});
