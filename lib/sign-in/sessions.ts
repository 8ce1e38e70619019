// Starts and ends a browser's session, for every way of signing in.
import { betterAuth } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authSessions, authUsers } from "@/db/schema/auth";
import { authOptions } from "@/lib/accounts/auth";
import { noteAccessChange } from "@/lib/accounts/change-account";
import { memberColumns } from "@/lib/accounts/find-account";
import { sessionCookieName, sessionTokenOf } from "@/lib/accounts/session-cookie";
import type { Member } from "@/lib/accounts/viewer";
import { found } from "@/lib/platform/errors";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { configState } from "@/lib/platform/process/runtime";
import { localeOf } from "@/lib/platform/requests/locale";
import { carryPushOver } from "./carry-push";
import { forgetNewcomer } from "./newcomers";
import { demandSecondFactor, hasSecondFactor } from "./second-factor/challenge";

/** The request's headers, and the answer's, which receive the session's cookie. */
export interface Exchange {
  request: { headers: Headers };
  responseHeaders: Headers;
}

interface Proof {
  /** The way of signing in needs no second factor, or has had it. */
  isProved?: boolean;
}

const keeper = configState("auth.sessions", () => {
  const body = z.object({ userId: z.string() });
  const startSession = createAuthEndpoint.serverOnly({ method: "POST", body }, async (call) => {
    const { internalAdapter } = call.context;
    const user = found(await internalAdapter.findUserById(call.body.userId), "account");
    const session = await internalAdapter.createSession(user.id);
    await setSessionCookie(call, { session, user });
    return session;
  });
  return betterAuth({ ...authOptions(), plugins: [{ id: "dogear", endpoints: { startSession } }] });
});

/** Signs the browser in as a user. Returns their account, or undefined if they have yet to choose a handle. */
export async function startSession(
  userId: string,
  exchange: Exchange,
  { letInBy, isProved }: Proof & { letInBy?: { expiresAt: Date } } = {},
): Promise<Member | undefined> {
  const { headers } = exchange.request;
  const made = await keeper().api.startSession({ body: { userId }, headers, returnHeaders: true });
  if (letInBy) {
    // A session from a QR code expires with the one that scanned it, or sessions could renew each other for ever.
    const lent = { isFromQr: true, expiresAt: letInBy.expiresAt };
    await db().update(authSessions).set(lent).where(eq(authSessions.id, made.response.id));
  }
  await passCookiesOn(made.headers, exchange, { isProved });
  await noteLocale(userId, exchange);
  return findMemberOfUser(userId);
}

export async function signOut(exchange: Exchange): Promise<void> {
  const { headers } = exchange.request;
  // End the session ourselves first, because better-auth would delete the row without closing its sockets.
  await endSession(headers);
  const ended = await keeper().api.signOut({ headers, returnHeaders: true });
  await passCookiesOn(ended.headers, exchange);
}

/**
 * Copies better-auth's cookies to the response. If one replaces the session cookie, the old session ends, and
 * this returns the new one's token. Every session reaches its browser through here, so this is where a second
 * factor is demanded.
 */
export async function passCookiesOn(
  from: Headers,
  exchange: Exchange,
  { isProved = false }: Proof = {},
): Promise<string | undefined> {
  const { headers } = exchange.request;
  let token: string | undefined;
  for (const cookie of from.getSetCookie()) {
    if (cookie.startsWith(`${sessionCookieName()}=`)) {
      token = sessionTokenOf(new Headers({ cookie }));
      if (token && !isProved) await withholdIfOneFactor(token);
      await carryPushOver(sessionTokenOf(headers), token);
      await endSession(headers);
    }
    exchange.responseHeaders.append("set-cookie", cookie);
  }
  return token;
}

/** This asks after the session is made, so that turning the second factor on cannot miss a sign-in under way. */
async function withholdIfOneFactor(token: string): Promise<void> {
  const isThis = eq(authSessions.token, token);
  const [session] = await db().select().from(authSessions).where(isThis);
  if (!session || !(await hasSecondFactor(session.userId))) return;
  await db().delete(authSessions).where(isThis);
  await demandSecondFactor({ userId: session.userId });
}

export async function findMemberOfUser(userId: string): Promise<Member | undefined> {
  const [member] = await db()
    .select(memberColumns)
    .from(accounts)
    .where(eq(accounts.userId, userId));
  return member;
}

/** Mail is written in the language that was last used to sign in. */
export async function noteLocale(userId: string, { request }: Exchange): Promise<void> {
  const locale = localeOf(request.headers);
  await db().update(authUsers).set({ locale }).where(eq(authUsers.id, userId));
}

async function endSession(headers: Headers): Promise<void> {
  const token = sessionTokenOf(headers);
  if (!token) return;
  await transaction(async () => {
    const [session] = await tx().select().from(authSessions).where(eq(authSessions.token, token));
    if (!session) return;
    const member = await findMemberOfUser(session.userId);
    if (member) await noteAccessChange([member.id]);
    await tx().delete(authSessions).where(eq(authSessions.id, session.id));
    const isElsewhere = await tx().$count(authSessions, eq(authSessions.userId, session.userId));
    if (!isElsewhere) await forgetNewcomer(session.userId);
  });
}
