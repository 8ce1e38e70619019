// The lists of who belongs to the site, to a group, or among an account's followers.
import type { Id } from "@/lib/platform/ids/id";
import type { Fixture, Planted } from "./fixture";
import { plantAccount } from "./member-fixtures";
import type { Workspace } from "./workspace";

/** Nobody can sign in to these accounts. None is an admin, since an admin cannot be deleted. */
const STANDINGS = [
  { role: "moderator", status: "active" },
  { role: "member", status: "pending" },
  { role: "member", status: "suspended" },
] as const;

const members = STANDINGS.map(({ role, status }): Fixture => ({
  route: "/members",
  variant: `role=${role}, status=${status}`,
  open: (space) => ({
    path: `/members?${new URLSearchParams({ q: `${space.prefix}_as_`, role, status })}`,
    add(_at, serial) {
      const handle = space.handle(`as_${status}${serial}`);
      return plantAccount(space, handle, { type: "account", handle, role, status });
    },
  }),
}));

async function plantGroup(space: Workspace, name: string): Promise<Planted & { slug: string }> {
  const slug = space.group(name);
  const { group } = await space.admin.call<{ group: { id: Id } }>("POST", "/groups", {
    slug,
    name: slug,
  });
  return { slug, id: group.id, remove: () => space.admin.call("DELETE", `/groups/${slug}`) };
}

export const MEMBERSHIP_FIXTURES: Fixture[] = [
  ...members,
  {
    route: "/groups",
    isShared: true,
    open: (space) => ({ path: "/groups", add: (_at, serial) => plantGroup(space, String(serial)) }),
  },
  {
    route: "/groups/{slug}/members",
    async open(space) {
      const path = `/groups/${(await plantGroup(space, "joined")).slug}/members`;
      async function add(_at: string, serial: number): Promise<Planted> {
        const handle = space.handle(`fan${serial}`);
        const { id } = await plantAccount(space, handle, { type: "account", handle });
        await space.admin.call("PUT", `${path}/${handle}`);
        return { id, remove: () => space.admin.call("DELETE", `${path}/${handle}`) };
      }
      return { path, add };
    },
  },
  {
    route: "/invitations",
    isShared: true,
    open: ({ admin, prefix }) => ({
      path: "/invitations",
      // Revoked at once, so that nobody can join by it. It stays in the list.
      async add(): Promise<Planted> {
        const { invitation } = await admin.call<{ invitation: { id: Id } }>(
          "POST",
          "/invitations",
          { note: prefix },
        );
        await admin.call("DELETE", `/invitations/${invitation.id}`);
        return { id: invitation.id };
      },
    }),
  },
  {
    route: "/me/follow-requests",
    async open(space) {
      const [reader, path] = [await space.actor("approver"), "/me/follow-requests"];
      await reader.call("PATCH", "/me", { approvesFollowers: true });
      async function add(createdAt: string, serial: number): Promise<Planted> {
        const follower = space.handle(`fan${serial}`);
        const request = { follower, followee: reader.handle, pending: true, createdAt };
        const { id } = await plantAccount(space, follower, { type: "follow", ...request });
        return { id, remove: () => reader.call("DELETE", `${path}/${follower}`) };
      }
      return { path, reader, add };
    },
  },
];
