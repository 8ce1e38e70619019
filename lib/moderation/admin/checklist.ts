// What an owner does before a launch. Nothing is ticked by hand: each item is read from the site as it is now.
import { sql } from "drizzle-orm";
import { z } from "zod";
import { forums } from "@/db/schema/forums";
import { invitations } from "@/db/schema/invitations";
import { posts } from "@/db/schema/posts";
import { isPublishedSql } from "@/lib/access/sql";
import { rosterList } from "@/lib/accounts/standing";
import { sizesOf } from "@/lib/lists/peek";
import { rows } from "@/lib/platform/postgres/database";
import { DOCUMENTS } from "@/lib/site/documents";
import { SITE_PICTURES } from "@/lib/site/look/picture-files";
import { hasPassedTestMail } from "@/lib/site/mail/test-mail";
import { site, SITE_DEFAULTS } from "@/lib/site/site";
import { getServiceFailures } from "./service-failures";

export const checklistItemSchema = z
  .object({
    name: z.enum([
      "name",
      "description",
      "logo",
      "icon",
      "welcome",
      "about",
      "rules",
      "terms",
      "privacy",
      "forum",
      "post",
      "mail",
      "staff",
      "invitation",
    ]),
    isDone: z.boolean(),
    path: z.string().describe("The page on which it is done."),
  })
  .meta({ id: "ChecklistItem" });
export type ChecklistItem = z.output<typeof checklistItemSchema>;

export async function getChecklist(): Promise<ChecklistItem[]> {
  const now = await site.read();
  const [staff = 0] = await sizesOf([rosterList("staff")]);
  const [content] = await rows<Record<"hasForum" | "hasPost" | "hasInvitation", boolean>>(sql`
    select exists (select from ${forums} where deleted_at is null) as "hasForum",
      exists (select from ${posts} where repost_of is null and ${isPublishedSql()}) as "hasPost",
      exists (select from ${invitations}) as "hasInvitation"`);
  const { hasForum = false, hasPost = false, hasInvitation = false } = content ?? {};
  const item = (name: ChecklistItem["name"], isDone: boolean, path: string): ChecklistItem => ({
    name,
    isDone,
    path,
  });
  return [
    item("name", now.name !== SITE_DEFAULTS.name, "/admin/site#name"),
    item("description", now.description !== "", "/admin/site#name"),
    ...SITE_PICTURES.map((name) => item(name, now[name] !== null, "/admin/site#look")),
    item("welcome", now.welcome !== "", "/admin/site#front-page"),
    ...DOCUMENTS.map((name) => item(name, now[name] !== "", `/admin/pages#${name}`)),
    ...(now.forum ? [item("forum", hasForum, "/admin/forums")] : []),
    item("post", hasPost, now.forum ? "/threads" : "/latest"),
    item("mail", await isMailWorking(), "/admin#mail"),
    item("staff", staff > 1, "/admin/roles"),
    ...(now.signUp === "closed"
      ? [item("invitation", hasInvitation, "/moderation/invitations")]
      : []),
  ];
}

async function isMailWorking(): Promise<boolean> {
  const failures = await getServiceFailures();
  const isFailing = failures.some(({ kind, recoveredAt }) => kind === "mail" && !recoveredAt);
  return !isFailing && hasPassedTestMail();
}
