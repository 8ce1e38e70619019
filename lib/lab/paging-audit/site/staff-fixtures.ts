// The lists that staff keep.
import type { Id } from "@/lib/platform/ids/id";
import type { RecordInput } from "@/lib/transfer/records/record";
import type { Fixture, Planted } from "./fixture";
import { plantAccount, sendMessage } from "./member-fixtures";
import { posts } from "./post-fixtures";

/** Nobody can sign in to these accounts, so a moderator among them can do nothing. */
const ON_ROSTER = {
  staff: { role: "moderator" },
  pending: { status: "pending" },
  suspended: { status: "suspended" },
} satisfies Record<string, Partial<RecordInput>>;

const rosters = Object.entries(ON_ROSTER).map(([roster, standing]): Fixture => ({
  route: "/rosters/{roster}",
  variant: `roster=${roster}`,
  isShared: true,
  open: (space) => ({
    path: `/rosters/${roster}`,
    add(createdAt, serial) {
      const handle = space.handle(`${roster}${serial}`);
      return plantAccount(space, handle, { type: "account", handle, createdAt, ...standing });
    },
  }),
}));

export const STAFF_FIXTURES: Fixture[] = [
  {
    route: "/forums",
    isShared: true,
    open: (space) => ({
      path: "/forums",
      async add(createdAt, serial): Promise<Planted> {
        const slug = space.slug(String(serial));
        await space.ingest({ type: "forum", slug, createdAt });
        const { forum } = await space.admin.call<{ forum: { id: Id } }>("GET", `/forums/${slug}`);
        return { id: forum.id, remove: () => space.admin.call("DELETE", `/forums/${slug}`) };
      },
    }),
  },
  {
    route: "/reviews",
    isShared: true,
    open: (space) => ({
      path: "/reviews",
      // A review has its own id. It lapses when its post is deleted.
      add: async (at, serial) => ({
        remove: (await posts(space, { status: "in_review" })(at, serial)).remove,
      }),
    }),
  },
  {
    route: "/message-reports",
    isShared: true,
    async open(space) {
      const [sender, reporter] = [await space.actor("sender"), await space.actor("reporter")];
      const { conversation } = await sender.call<{ conversation: { id: Id } }>(
        "POST",
        "/conversations",
        {
          handles: [reporter.handle],
        },
      );
      // Deleting the sender closes the reports.
      async function add(): Promise<Planted> {
        const { id } = await sendMessage(sender, conversation.id);
        await reporter.call("PUT", `/messages/${id}/report`, { reason: "Audit" });
        return {};
      }
      return { path: "/message-reports", add };
    },
  },
  {
    route: "/users/{handle}/notes",
    async open(space) {
      const handle = space.handle("noted");
      const path = `/users/${handle}/notes`;
      await space.ingest({ type: "account", handle });
      async function add(): Promise<Planted> {
        const body = { kind: "note", text: "Audit" };
        const { id } = (await space.admin.call<{ note: { id: Id } }>("POST", path, body)).note;
        return { id, remove: () => space.admin.call("DELETE", `${path}/${id}`) };
      }
      return { path, add };
    },
  },
  ...rosters,
  {
    route: "/audit-log",
    isShared: true,
    async open(space) {
      const slug = space.slug("logged");
      await space.ingest({ type: "forum", slug });
      async function add(_at: string, serial: number): Promise<Planted> {
        await space.admin.call("PATCH", `/forums/${slug}`, { description: `Change ${serial}` });
        return {};
      }
      return { path: "/audit-log", add };
    },
  },
];
