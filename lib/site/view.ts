import { z } from "zod";
import { pictureUrl } from "./look/picture-files";
import { siteSchema, type StoredSite } from "./site";

export const siteAnswerSchema = z.object({
  site: siteSchema.extend({
    logo: z.string().nullable().describe("The logo's URL."),
    icon: z.string().nullable().describe("The icon's URL."),
  }),
});
export type SiteView = z.output<typeof siteAnswerSchema>["site"];

export const viewOfSite = ({ logo, icon, ...settings }: StoredSite): SiteView => ({
  ...settings,
  logo: logo && pictureUrl("logo.webp", logo),
  icon: icon && pictureUrl("icon.webp", icon),
});
