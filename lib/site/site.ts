import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import * as limits from "@/lib/platform/limits";
import { preferences } from "@/lib/platform/postgres/preferences";
import { textUpTo, visibleLineUpTo } from "@/lib/platform/validation";
import { isWebAddress, withScheme } from "@/lib/platform/web-address";
import { LANDINGS, type Landing } from "./parts";

const markdownUpTo = (max: number, description: string): z.ZodString =>
  textUpTo(max)
    .overwrite((text) => (text.trim() === "" ? "" : text))
    .describe(`${description} Markdown, or empty for none.`);

/** A browser reads "//host" and "/\host" as another site. */
const isOwnPath = (url: string): boolean => /^\/(?!\/)[^\s\\\p{Cc}\p{Cf}]*$/u.test(url);

const linkSchema = z.strictObject({
  label: visibleLineUpTo(limits.MAX_LINK_LABEL_CHARACTERS),
  url: textUpTo(limits.MAX_PROFILE_LINK_CHARACTERS)
    .overwrite((url) => (url.trim().startsWith("/") ? url.trim() : withScheme(url)))
    .refine((url) => isOwnPath(url) || isWebAddress(url), "must be an http(s) URL, or a path"),
});
export type SiteLink = z.output<typeof linkSchema>;

const landings = Object.keys(LANDINGS) as Landing[];

export const siteSchema = z.strictObject({
  name: visibleLineUpTo(limits.MAX_NAME_CHARACTERS),
  access: z
    .enum(["public", "members"], "must be public or members")
    .describe("Who may read the site."),
  signUp: z.enum(["open", "approval", "closed"], "must be open, approval or closed"),
  remoteImages: z.boolean().describe("Whether images on other sites are shown, or only linked."),
  linkCards: z
    .boolean()
    .describe("Whether the server fetches a linked page, to show a card about it."),
  description: textUpTo(limits.MAX_DESCRIPTION_CHARACTERS).trim(),
  accent: z
    .string()
    .regex(/^#[\da-fA-F]{6}$/, "must be a colour such as #1a6fb5")
    .toLowerCase()
    .nullable()
    .describe("Pages use a readable shade of it in each theme. Null for Dogear's own colour."),
  landing: z
    .enum(landings, `must be one of: ${landings.join(", ")}`)
    .describe("What the front page shows."),
  welcome: markdownUpTo(limits.MAX_WELCOME_CHARACTERS, "Greets visitors on the front page."),
  links: z.array(linkSchema).max(limits.MAX_SITE_LINKS, `must be at most ${limits.MAX_SITE_LINKS}`),
  about: markdownUpTo(limits.MAX_DOCUMENT_CHARACTERS, "The text of /about."),
  rules: markdownUpTo(limits.MAX_DOCUMENT_CHARACTERS, "The community's rules, shown at sign-up."),
  terms: markdownUpTo(limits.MAX_DOCUMENT_CHARACTERS, "The text of /terms."),
  privacy: markdownUpTo(limits.MAX_DOCUMENT_CHARACTERS, "The text of /privacy."),
  forum: z.boolean().describe("Whether the forum is on."),
  timeline: z.boolean().describe("Whether profile posts, Home and Latest are on."),
  recommended: z.boolean().describe("Whether For you is on. It also needs the timeline."),
  nearby: z.boolean().describe("Whether Nearby is on. It also needs the timeline."),
  leaderboard: z.boolean().describe("Whether the leaderboard is on."),
});
export type SiteSettings = z.output<typeof siteSchema>;

export const SITE_DEFAULTS: SiteSettings = {
  name: "Dogear",
  access: "public",
  signUp: "open",
  remoteImages: false,
  linkCards: false,
  description: "",
  accent: null,
  landing: "auto",
  welcome: "",
  links: [],
  about: "",
  rules: "",
  terms: "",
  privacy: "",
  forum: true,
  timeline: true,
  recommended: true,
  nearby: true,
  leaderboard: true,
};

/** Gives the settings that differ from their defaults. */
export function chosenSettings(settings: SiteSettings): Partial<SiteSettings> {
  const names = Object.keys(SITE_DEFAULTS) as (keyof SiteSettings)[];
  const chosen = names.filter((name) => !isDeepStrictEqual(settings[name], SITE_DEFAULTS[name]));
  return Object.fromEntries(chosen.map((name) => [name, settings[name]]));
}

/** `digest` is the SHA-256 of the picture's own file. */
export interface PictureFacts {
  digest: string;
  width: number;
  height: number;
}

/** Every page needs its pictures' addresses, so those are stored with the settings. */
export type StoredSite = SiteSettings & Record<"logo" | "icon", PictureFacts | null>;

export const site = preferences<StoredSite>("site", { ...SITE_DEFAULTS, logo: null, icon: null });
