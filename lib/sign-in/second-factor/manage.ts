// Turns a member's second factor on and off.
import { and, eq, ne } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authSecondFactors, authSessions, authUsers } from "@/db/schema/auth";
import { noteAccessChange } from "@/lib/accounts/change-account";
import type { Credential } from "@/lib/accounts/credentials";
import type { Member } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { site } from "@/lib/site/site";
import { lockUser } from "../methods";
import { mailOfChange } from "../security-mail";
import { passCookiesOn, type Exchange } from "../sessions";
import { voidChallenges } from "./challenge";
import { NO_PASSWORD, refuseCode, secondFactorApi } from "./plugin";

export const secondFactorSchema = z.object({
  isOn: z.boolean(),
  recoveryCodesLeft: z.int(),
});
export type SecondFactor = z.output<typeof secondFactorSchema>;

export const appSecretSchema = z.object({
  secret: z.string().describe("In base 32, to type into an authenticator app."),
  uri: z.string().describe("The same as an otpauth: URI, to show as a QR code."),
});
export type AppSecret = z.output<typeof appSecretSchema>;

export const recoveryCodesSchema = z.object({ recoveryCodes: z.array(z.string()) });
export type RecoveryCodes = z.output<typeof recoveryCodesSchema>;

async function findFactor({ id }: Member): Promise<{ userId: string; isOn: boolean } | undefined> {
  const [factor] = await db()
    .select({ userId: authSecondFactors.userId, isOn: authSecondFactors.verified })
    .from(authSecondFactors)
    .innerJoin(accounts, eq(accounts.userId, authSecondFactors.userId))
    .where(eq(accounts.id, id));
  return factor;
}

async function recoveryCodesOf(userId: string): Promise<string[]> {
  return (await (await secondFactorApi()).viewBackupCodes({ body: { userId } })).backupCodes;
}

const alreadyOn = (): Refusal =>
  new Refusal("conflict", "Your second factor is on already.", { detail: "second_factor_on" });
const notOn = (): Refusal =>
  new Refusal("conflict", "This account has no second factor.", { detail: "second_factor_off" });

export async function getSecondFactor(member: Member): Promise<SecondFactor> {
  const factor = await findFactor(member);
  if (!factor?.isOn) return { isOn: false, recoveryCodesLeft: 0 };
  return { isOn: true, recoveryCodesLeft: (await recoveryCodesOf(factor.userId)).length };
}

/** The secret does nothing until `turnOn` has had a code from it. A new one replaces it until then. */
export async function makeAppSecret(member: Member, headers: Headers): Promise<AppSecret> {
  if ((await findFactor(member))?.isOn) throw alreadyOn();
  const api = await secondFactorApi();
  const made = await api.enableTwoFactor({ body: { ...NO_PASSWORD, method: "totp" }, headers });
  const secret = ("totpURI" in made && new URL(made.totpURI).searchParams.get("secret")) || "";
  // The plugin's URI names the account by its e-mail address, which may be a placeholder.
  const issuer = encodeURIComponent((await site.read()).name.replaceAll(":", " "));
  return {
    secret,
    uri: `otpauth://totp/${issuer}:${member.handle}?secret=${secret}&issuer=${issuer}`,
  };
}

/** Signs out the other devices, which got in with one factor. This device gets a new session. */
export async function turnOn(
  member: Member,
  code: string,
  exchange: Exchange,
): Promise<RecoveryCodes> {
  const factor = await findFactor(member);
  if (!factor) throw notOn();
  if (factor.isOn) throw alreadyOn();
  const { userId } = factor;
  const api = await secondFactorApi();
  const { headers } = await api
    .verifyTOTP({ body: { code }, headers: exchange.request.headers, returnHeaders: true })
    .catch(refuseCode);
  const token = (await passCookiesOn(headers, exchange, { isProved: true })) ?? "";
  await transaction(async () => {
    await noteAccessChange([member.id]);
    await tx()
      .delete(authSessions)
      .where(and(eq(authSessions.userId, userId), ne(authSessions.token, token)));
    await mailOfChange(userId, "second_factor_on");
  });
  return { recoveryCodes: await recoveryCodesOf(userId) };
}

export async function renewRecoveryCodes(member: Member, headers: Headers): Promise<RecoveryCodes> {
  const factor = await findFactor(member);
  if (!factor?.isOn) throw notOn();
  const api = await secondFactorApi();
  const { backupCodes } = await api.generateBackupCodes({ body: NO_PASSWORD, headers });
  await mailOfChange(factor.userId, "recovery_codes_renewed");
  return { recoveryCodes: backupCodes };
}

/** `credential` is the member's own, if it is they who ask. */
export function turnOff(owner: { member: Member; credential?: Credential }): Promise<void> {
  return transaction(async () => {
    if (!(await findFactor(owner.member))?.isOn) throw notOn();
    const userId = await lockUser(owner);
    await noteAccessChange([owner.member.id]);
    await tx().delete(authSecondFactors).where(eq(authSecondFactors.userId, userId));
    await tx().update(authUsers).set({ twoFactorEnabled: false }).where(eq(authUsers.id, userId));
    await voidChallenges(userId);
    await mailOfChange(userId, "second_factor_off");
  });
}
