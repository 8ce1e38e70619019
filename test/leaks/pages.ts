// Who gets each page, stated apart from the pages. A page that is not named here fails the leak test.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/lib/platform/process/package-root";

const PAGES = {
  /** Anyone, also on a members-only site. */
  open: `/sign-in /sign-up /setup /claim /welcome /unsubscribe/[key] /about /rules /terms /privacy /offline
    /robots.txt /manifest.webmanifest /icons/[name] /icons/site/[name] /words/[file] /invite/[code]
    /sign-in/second-factor`,
  /** Anyone who may enter the site, and who is in the audience of what the page shows. */
  reader: `/ /explore /forums /f/[slug] /f/[slug]/feed.atom /threads /t/[id] /latest /trending /nearby /leaderboard
    /search /lab /tags /tags/[tag] /sitemap.xml /p/[id] /p/[id]/comments /p/[id]/history /p/[id]/likes
    /u/[handle] /u/[handle]/[side] /u/[handle]/feed.atom`,
  member: `/bookmarks /drafts /messages /messages/[id] /notifications /people /recommended /unread /qr/[code]
    /settings /settings/data /settings/security`,
  /** Staff, or a moderator of the forum. */
  keeper: "/moderation /t/[id]/manage /p/[id]/move",
  moderator: `/moderation/[roster] /moderation/log /moderation/messages /moderation/accounts/[handle]
    /moderation/accounts/[handle]/notes /moderation/members /moderation/invitations`,
  admin: `/admin /admin/site /admin/pages /admin/rules /admin/forums /admin/forums/[slug] /admin/groups
    /admin/groups/[slug] /admin/roles /admin/import /admin/webhooks /admin/services /admin/jobs`,
};

export type PageRule = keyof typeof PAGES;

export const PAGE_RULES = new Map(
  Object.entries(PAGES).flatMap(([rule, paths]) =>
    paths.split(/\s+/).map((path) => [path, rule as PageRule] as const),
  ),
);

/** Every page and file that Next serves, from the folders. */
export function pagesOnDisk(): string[] {
  return readdirSync(join(packageRoot, "app"), { recursive: true, encoding: "utf8" })
    .filter((file) => /(^|\/)(page\.tsx|route\.ts)$/.test(file) && !file.startsWith("api/"))
    .map((file) => `/${file.replace(/\/?(page\.tsx|route\.ts)$/, "")}`);
}
