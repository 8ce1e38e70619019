// What the pages for moderators and admins share.
import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Tabs } from "@/components/platform/ui/tabs";
import { Shell } from "@/components/site/shell";
import { isAdmin, isStaff } from "@/lib/access/roles";
import type { Member } from "@/lib/accounts/viewer";
import { moderatesAnything } from "@/lib/content/forums/forum-moderators";
import { readAllForums } from "@/lib/content/forums/list-definitions";
import { countFailingServices } from "@/lib/moderation/admin/service-failures";
import { countWaiting } from "@/lib/moderation/waiting";
import { isSwitchedOff } from "@/lib/site/switched-off";
import { memberOrSignIn } from "./request";

const AREAS = {
  moderation: {
    queue: "/moderation",
    messages: "/moderation/messages",
    members: "/moderation/members",
    invitations: "/moderation/invitations",
    pending: "/moderation/pending",
    suspended: "/moderation/suspended",
    log: "/moderation/log",
  },
  admin: {
    overview: "/admin",
    site: "/admin/site",
    pages: "/admin/pages",
    rules: "/admin/rules",
    forums: "/admin/forums",
    groups: "/admin/groups",
    roles: "/admin/roles",
    import: "/admin/import",
    webhooks: "/admin/webhooks",
    services: "/admin/services",
    jobs: "/admin/jobs",
  },
};
const PATHS = { ...AREAS.moderation, ...AREAS.admin };
export type Desk = keyof typeof PATHS;

const areaOf = (desk: Desk): keyof typeof AREAS => (desk in AREAS.admin ? "admin" : "moderation");

/** Staff who lack a second factor that the site requires are led to set one up. */
async function memberOrSetUp(path: string): Promise<Member> {
  const member = await memberOrSignIn(path);
  return member.needsSecondFactor ? redirect("/settings/security") : member;
}

/** Returns the staff member. A member who may not see the page at `path` gets a 404. */
export async function staffOr404(path: string): Promise<Member> {
  const member = await memberOrSetUp(path);
  const isAllowed = path.startsWith(AREAS.admin.overview) ? isAdmin(member) : isStaff(member);
  return isAllowed ? member : notFound();
}

/** Also admits a forum's own moderator. The page must check that what it shows is in their forum. */
export async function moderatorOr404(path: string): Promise<Member> {
  const member = await memberOrSetUp(path);
  return (await moderatesAnything(member)) ? member : notFound();
}

/** Checks the viewer's access to one staff tab, and returns its path, label and heading. */
export async function openDesk(
  desk: Desk,
): Promise<{ path: string; label: string; intro: ReactNode }> {
  const member = await (desk === "queue" ? moderatorOr404 : staffOr404)(PATHS[desk]);
  const t = await getTranslations();
  const area = areaOf(desk);
  const counts: Partial<Record<Desk, number>> =
    area === "moderation" ? await countWaiting(member) : { services: await countFailingServices() };
  const isForumOff = await isSwitchedOff("forum");
  const desks = (Object.keys(AREAS[area]) as Desk[]).filter((it) => it !== "forums" || !isForumOff);
  const tabs = (isStaff(member) ? desks : [desk]).map((name) => ({
    label: t(`moderation.desks.${name}`),
    href: PATHS[name],
    count: counts[name] || undefined,
    isCurrent: name === desk,
  }));
  const intro = <Tabs label={t(`site.${area}`)} tabs={tabs} />;
  return { path: PATHS[desk], label: t(`moderation.desks.${desk}`), intro };
}

export async function describeDesk(desk: Desk): Promise<Metadata> {
  return { title: (await getTranslations("moderation.desks"))(desk), robots: { index: false } };
}

/** The frame of a staff tab. */
export async function DeskShell({
  desk,
  actions,
  children,
}: {
  desk: Desk;
  actions?: ReactNode;
  children: ReactNode;
}): Promise<ReactNode> {
  const t = await getTranslations("site");
  return (
    <Shell title={t(areaOf(desk))} actions={actions}>
      {children}
    </Shell>
  );
}

/** Forum names by slug, for a menu of the forums that the viewer may put a thread in. */
export async function forumNames(viewer: Member): Promise<Record<string, string>> {
  return Object.fromEntries(
    (await readAllForums(viewer)).flatMap(({ slug, name, mayStart, isClosed }) =>
      mayStart ? [[slug, isClosed ? `${name} 🔒` : name]] : [],
    ),
  );
}
