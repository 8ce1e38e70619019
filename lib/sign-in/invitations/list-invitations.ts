import { eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { groups } from "@/db/schema/groups";
import { invitations } from "@/db/schema/invitations";
import { canHandOut } from "@/lib/access/invitations";
import { accountColumns } from "@/lib/accounts/find-account";
import type { Viewer } from "@/lib/accounts/viewer";
import { defineList } from "@/lib/lists/define-list";
import { slotsFor, type Slot } from "@/lib/lists/page";
import type { Id } from "@/lib/platform/ids/id";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { invitationsList, offerSchema, type Invitation } from "./invitation";

export const invitationSchema = offerSchema
  .extend({
    id: z.string(),
    url: z
      .string()
      .nullable()
      .describe("Null once it has ended. If it has a group, only an admin gets it."),
    status: z.enum(["open", "used_up", "expired", "revoked"]),
    note: z.string(),
    uses: z.int(),
    maxUses: z.int().nullable(),
    expiresAt: z.iso.datetime().nullable(),
    createdAt: z.iso.datetime(),
  })
  .meta({ id: "Invitation" });
export type InvitationView = z.output<typeof invitationSchema>;

export const allInvitations = defineList({
  params: z.object({}),
  orders: ["newest", "oldest"],
  value: invitationSchema,
  open: () => ({ list: invitationsList }),
  present: presentInvitations,
});

export async function presentInvitations(
  viewer: Viewer,
  ids: Id[],
): Promise<Slot<InvitationView>[]> {
  const found = await db()
    .select({
      row: invitations,
      inviter: accountColumns,
      group: { slug: groups.slug, name: groups.name },
    })
    .from(invitations)
    .innerJoin(accounts, eq(accounts.id, invitations.inviterId))
    .leftJoin(groups, eq(groups.slug, invitations.group))
    .where(isAnyOf(invitations.id, ids, "bigint"));
  const views = found.map(({ row, inviter, group }) => {
    const [{ id, code, note, uses, maxUses }, status] = [row, statusOf(row)];
    const url =
      status === "open" && canHandOut(viewer, row)
        ? `${runtime().config.url}/invite/${code}`
        : null;
    const times = {
      expiresAt: row.expiresAt?.toISOString() ?? null,
      createdAt: row.createdAt.toISOString(),
    };
    return { id, url, status, note, inviter, group, uses, maxUses, ...times };
  });
  return slotsFor(ids, views);
}

function statusOf({ uses, maxUses, endedAt, expiresAt }: Invitation): InvitationView["status"] {
  if (endedAt) return uses === maxUses ? "used_up" : "revoked";
  return expiresAt && expiresAt <= new Date() ? "expired" : "open";
}
