import { json } from "@/lib/http/body";
import { endpoint } from "@/lib/http/endpoint";
import { changeSite } from "@/lib/moderation/admin/change-settings";
import { someOf } from "@/lib/platform/validation";
import { site, siteSchema } from "@/lib/site/site";
import { siteAnswerSchema, viewOfSite } from "@/lib/site/view";

export const GET = endpoint({
  summary: "The site's name and settings",
  access: "public",
  answer: siteAnswerSchema,
  handle: async () => ({ site: viewOfSite(await site.read()) }),
});

export const PATCH = endpoint({
  summary: "Change the site's name or settings",
  access: "admin",
  body: json(someOf(siteSchema)),
  answer: siteAnswerSchema,
  handle: async ({ viewer, body }) => ({ site: viewOfSite(await changeSite(viewer, body)) }),
});
