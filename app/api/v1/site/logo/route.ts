import { file } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { changePicture } from "@/lib/moderation/admin/change-settings";
import { siteAnswerSchema, viewOfSite } from "@/lib/site/view";

export const PUT = endpoint({
  summary: "Set the site's logo",
  access: "admin",
  body: file,
  answer: siteAnswerSchema,
  handle: async ({ viewer, body }) => ({
    site: viewOfSite(await changePicture(viewer, "logo", body)),
  }),
});

export const DELETE = endpoint({
  summary: "Remove the site's logo",
  access: "admin",
  handle: async ({ viewer }) => void (await changePicture(viewer, "logo")),
});
