import { generateRandomString } from "better-auth/crypto";
import { and, eq, isNull, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { groups } from "@/db/schema/groups";
import { invitations } from "@/db/schema/invitations";
import { canHandOut } from "@/lib/access/invitations";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { changeLists } from "@/lib/lists/change-lists";
import { valueOf } from "@/lib/lists/page";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import * as limits from "@/lib/platform/limits";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { DAY_MS } from "@/lib/platform/time";
import { textUpTo, timeSchema } from "@/lib/platform/validation";
import { writeLog } from "@/lib/site/audit-log/write-log";
import { entryOfInvitation, type Invitation } from "./invitation";
import { presentInvitations, type InvitationView } from "./list-invitations";

const CODE_CHARACTERS = 24;
const NOT_USES = `must be a whole number from 1 to ${limits.MAX_INVITATION_USES}`;

export const newInvitationSchema = z.strictObject({
  maxUses: z
    .int(NOT_USES)
    .min(1, NOT_USES)
    .max(limits.MAX_INVITATION_USES, NOT_USES)
    .nullable()
    .default(1)
    .describe("Null for no limit."),
  expiresAt: timeSchema
    .refine((time) => time > new Date(), "must be in the future")
    .nullable()
    .optional()
    .describe(`By default in ${limits.DEFAULT_INVITATION_DAYS} days. Null for never.`),
  group: textUpTo(limits.MAX_SLUG_CHARACTERS)
    .nullable()
    .default(null)
    .describe("A group's slug. Only for an admin."),
  note: textUpTo(limits.MAX_NAME_CHARACTERS)
    .default("")
    .describe("For staff, such as whom it is for."),
});

export function createInvitation(
  inviter: Member,
  {
    expiresAt = new Date(Date.now() + limits.DEFAULT_INVITATION_DAYS * DAY_MS),
    ...fields
  }: z.output<typeof newInvitationSchema>,
): Promise<InvitationView> {
  authorize(canHandOut(inviter, fields), "Only an admin may invite into a group.");
  return transaction(async () => {
    if (fields.group !== null) await holdGroup(fields.group);
    const [id, code] = [newId(), generateRandomString(CODE_CHARACTERS, "a-z", "A-Z", "0-9")];
    const made = await tx()
      .insert(invitations)
      .values({ ...fields, id, code, expiresAt, inviterId: inviter.id, createdAt: new Date() })
      .returning();
    await changeLists({ add: made.map(entryOfInvitation) });
    await writeLog(
      inviter,
      ...made.map((it) => ({ action: "invite" as const, details: detailsOf(it) })),
    );
    return found(valueOf((await presentInvitations(inviter, [id]))[0]), "invitation");
  });
}

async function holdGroup(slug: string): Promise<void> {
  const [group] = await tx().select().from(groups).where(eq(groups.slug, slug)).for("key share");
  if (!group) throw new Refusal("invalid_request", "group: must be a group that an admin has made");
}

const detailsOf = ({ note, group }: Invitation): Record<string, string> => ({
  note,
  group: group ?? "",
});

/** Those who have joined by it stay. */
export function revokeInvitation(actor: Member, id: Id): Promise<void> {
  return transaction(async () => {
    const isThis = eq(invitations.id, id);
    found((await tx().select().from(invitations).where(isThis))[0], "invitation");
    const ended = await end(isThis);
    await writeLog(
      actor,
      ...ended.map((it) => ({
        action: "revoke_invitation" as const,
        accountId: it.inviterId,
        details: detailsOf(it),
      })),
    );
  });
}

/** For an account that loses its role, or is deleted. */
export async function revokeInvitationsBy(inviter: Id): Promise<void> {
  await end(eq(invitations.inviterId, inviter));
}

function end(which: SQL): Promise<Invitation[]> {
  return db()
    .update(invitations)
    .set({ endedAt: sql`now()` })
    .where(and(which, isNull(invitations.endedAt)))
    .returning();
}

export function forgetEndedInvitations(): Promise<void> {
  return transaction(async () => {
    const isOld = sql`least(ended_at, expires_at) < now() - ${limits.LEFTOVER_DAYS} * interval '1 day'`;
    const old = await tx().delete(invitations).where(isOld).returning();
    await changeLists({ remove: old.map(entryOfInvitation) });
  });
}
