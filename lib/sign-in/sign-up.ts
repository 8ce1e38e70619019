import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authUsers } from "@/db/schema/auth";
import { chosenNameSchema, typedHandleSchema } from "@/lib/accounts/account";
import { placeholderEmail } from "@/lib/accounts/auth";
import { insertAccounts } from "@/lib/accounts/create-accounts";
import { changeStanding } from "@/lib/accounts/standing";
import type { Member } from "@/lib/accounts/viewer";
import { found, Refusal } from "@/lib/platform/errors";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { site, type SiteSettings } from "@/lib/site/site";
import { findOffer, invitationCodeSchema, invitationOver } from "./invitations/invitation";
import { redeem } from "./invitations/redeem";
import { findNewcomer } from "./newcomers";
import { newPasswordSchema, storePassword } from "./passwords";
import { findMemberOfUser, noteLocale, type Exchange } from "./sessions";

export const joinSchema = z.strictObject({
  handle: typedHandleSchema,
  name: chosenNameSchema.optional(),
  invitation: invitationCodeSchema.optional(),
});
export const signUpSchema = joinSchema.extend({ password: newPasswordSchema });

/** Returns the user's id. Writes better-auth's rows directly, so that they and the account share one transaction. */
export async function signUp({
  password,
  ...names
}: z.output<typeof signUpSchema>): Promise<string> {
  const { signUp: mode } = await site.read();
  await refuseIfClosed(mode, names.invitation);
  const [userId, hash] = [randomUUID(), await hashPassword(password)];
  await transaction(async () => {
    await tx().insert(authUsers).values({ id: userId, name: "", email: placeholderEmail() });
    await storePassword(userId, hash);
    await openAccount(userId, names, mode);
  });
  return userId;
}

/** Creates the account of a newcomer. */
export async function join(
  names: z.output<typeof joinSchema>,
  exchange: Exchange,
): Promise<Member> {
  const notNew = new Refusal("unauthenticated", "First sign in by a code or with a provider.");
  const newcomer = await findNewcomer(exchange.request.headers);
  if (!newcomer) throw notNew;
  const { userId, mode } = newcomer;
  await refuseIfClosed(mode, names.invitation);
  return transaction(async () => {
    const [user] = await tx()
      .select()
      .from(authUsers)
      .where(eq(authUsers.id, userId))
      .for("update");
    if (!user || (await findMemberOfUser(userId))) throw notNew;
    await openAccount(userId, names, mode);
    await noteLocale(userId, exchange);
    return found(await findMemberOfUser(userId), "account");
  });
}

/** An invitation admits whatever the mode, but one that is over is refused even on an open site. */
export async function refuseIfClosed(
  mode: SiteSettings["signUp"],
  invitation: string | undefined,
): Promise<void> {
  if (invitation && !(await findOffer(invitation))) throw invitationOver();
  if (invitation || mode !== "closed") return;
  throw new Refusal("forbidden", "This site takes new accounts only by invitation.", {
    detail: "sign_up_closed",
  });
}

async function openAccount(
  userId: string,
  { handle, name = handle, invitation }: z.output<typeof joinSchema>,
  mode: SiteSettings["signUp"],
): Promise<void> {
  const [accountId] = await insertAccounts([{ handle, name }]);
  if (!accountId) throw new Refusal("conflict", `handle: ${handle} is taken`);
  await tx().update(accounts).set({ userId }).where(eq(accounts.id, accountId));
  if (invitation) await redeem(invitation, accountId);
  else if (mode === "approval") await changeStanding([accountId], { status: "pending" });
}
