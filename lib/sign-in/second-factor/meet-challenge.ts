import { eq } from "drizzle-orm";
import { z } from "zod";
import { authVerifications } from "@/db/schema/auth";
import { sessionCookieName } from "@/lib/accounts/session-cookie";
import type { Member } from "@/lib/accounts/viewer";
import { found } from "@/lib/platform/errors";
import { db } from "@/lib/platform/postgres/database";
import { siteDigest } from "@/lib/platform/process/digest";
import { MINUTE_MS } from "@/lib/platform/time";
import { finishReset } from "../change-password";
import { mailOfChange } from "../security-mail";
import {
  findMemberOfUser,
  noteLocale,
  passCookiesOn,
  startSession,
  type Exchange,
} from "../sessions";
import { findChallenge } from "./challenge";
import { noChallenge, refuseCode, secondFactorApi, wrongCode } from "./plugin";

const APP_CODE = /^\d{6}$/;
/** An app's code is accepted for a minute and a half. */
const APP_CODE_MS = 2 * MINUTE_MS;

const typedCode = z
  .string()
  .transform((typed) => typed.normalize("NFKC").toLowerCase().replaceAll(/[\s-]/g, ""));
export const appCodeSchema = typedCode.pipe(z.string().regex(APP_CODE, "must be 6 digits"));
export const secondFactorCodeSchema = typedCode
  .pipe(z.string().regex(/^(\d{6}|[a-z]{10})$/, "must be 6 digits, or a recovery code"))
  .describe("From the authenticator app, or a recovery code.");

/** Finishes the sign-in that the request's challenge stands for. */
export async function meetChallenge(code: string, exchange: Exchange): Promise<Member> {
  const headers = withoutSession(exchange.request.headers);
  const challenge = await findChallenge(headers);
  if (!challenge) throw noChallenge();
  const { userId, newPassword } = challenge;
  const check = APP_CODE.test(code) ? checkAppCode : checkRecoveryCode;
  const answer = await check(userId, code, headers);

  const member = found(await findMemberOfUser(userId), "account");
  await passCookiesOn(answer, exchange, { isProved: true });
  await noteLocale(userId, exchange);
  if (newPassword) {
    await finishReset(member, newPassword, exchange);
    // The reset has ended every session, also the one just made.
    await startSession(userId, exchange, { isProved: true });
  }
  return member;
}

/** The plugin would accept a code again and again while it is current, so each is noted as used. */
async function checkAppCode(userId: string, code: string, headers: Headers): Promise<Headers> {
  const id = `used:${siteDigest("app code", `${userId} ${code}`)}`;
  const [noted] = await db()
    .insert(authVerifications)
    .values({ id, identifier: id, value: "", expiresAt: new Date(Date.now() + APP_CODE_MS) })
    .onConflictDoNothing()
    .returning();
  if (!noted) throw wrongCode();
  try {
    const api = await secondFactorApi();
    return (await api.verifyTOTP({ body: { code }, headers, returnHeaders: true })).headers;
  } catch (error) {
    await db().delete(authVerifications).where(eq(authVerifications.id, id));
    return refuseCode(error);
  }
}

async function checkRecoveryCode(userId: string, code: string, headers: Headers): Promise<Headers> {
  const body = { code: `${code.slice(0, 5)}-${code.slice(5)}` };
  const api = await secondFactorApi();
  const answer = await api
    .verifyBackupCode({ body, headers, returnHeaders: true })
    .catch(refuseCode);
  await mailOfChange(userId, "recovery_code_used");
  return answer.headers;
}

/** Given a session, the plugin would check the code of that session's user, and count no guesses. */
function withoutSession(headers: Headers): Headers {
  const cookies = headers.get("cookie")?.split(";") ?? [];
  const others = cookies.filter((it) => it.split("=")[0]?.trim() !== sessionCookieName());
  const copy = new Headers(headers);
  copy.set("cookie", others.join(";"));
  return copy;
}
