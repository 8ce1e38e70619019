import { and, eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { groups } from "@/db/schema/groups";
import { invitations } from "@/db/schema/invitations";
import { accountSchema } from "@/lib/accounts/account";
import { accountColumns } from "@/lib/accounts/find-account";
import { tableContent } from "@/lib/lists/check/table-content";
import { namedList, type Entry } from "@/lib/lists/list";
import { Refusal } from "@/lib/platform/errors";
import { makeKey } from "@/lib/platform/ids/key";
import { db } from "@/lib/platform/postgres/database";

export type Invitation = typeof invitations.$inferSelect;

export const invitationCodeSchema = z
  .string()
  .regex(/^[A-Za-z0-9]{1,64}$/, "must be letters and digits")
  .describe("The last part of an invitation's link.");

const namedGroupSchema = z.object({ slug: z.string(), name: z.string() }).nullable();

/** What an invitation's link tells whoever has it. */
export const offerSchema = z.object({
  inviter: accountSchema,
  group: namedGroupSchema.describe("The group that it adds its user to."),
});
export type Offer = z.output<typeof offerSchema>;

export const invitationsList = namedList("invitations");

export const entryOfInvitation = ({ id, createdAt }: Invitation): Entry => ({
  list: invitationsList,
  key: makeKey(createdAt.getTime(), id),
});

export const invitationContent = tableContent({
  kinds: [invitationsList.name],
  id: invitations.id,
  select: () => db().select().from(invitations),
  entriesOf: (invitation) => [entryOfInvitation(invitation)],
});

export const isOpenWith = (code: string): SQL | undefined =>
  and(
    eq(invitations.code, code),
    sql`ended_at is null and (expires_at is null or expires_at > now())`,
  );

export const invitationOver = (): Refusal =>
  new Refusal("forbidden", "This invitation is wrong, used up, expired or revoked.", {
    detail: "invitation_over",
  });

/** Gives undefined unless the invitation can still be used. */
export async function findOffer(code: string | undefined): Promise<Offer | undefined> {
  if (code === undefined) return undefined;
  const [offer] = await db()
    .select({ inviter: accountColumns, group: { slug: groups.slug, name: groups.name } })
    .from(invitations)
    .innerJoin(accounts, eq(accounts.id, invitations.inviterId))
    .leftJoin(groups, eq(groups.slug, invitations.group))
    .where(isOpenWith(code));
  return offer;
}
