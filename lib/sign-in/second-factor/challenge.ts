// A challenge is what a browser gets in place of a session, until it has given its second factor.
// better-auth opens one only after its own password routes, so this writes the cookie and the rows that its plugin reads.
import { randomUUID } from "node:crypto";
import { betterAuth } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { and, eq, gt, like, sql } from "drizzle-orm";
import { z } from "zod";
import { authUsers, authVerifications } from "@/db/schema/auth";
import { authOptions } from "@/lib/accounts/auth";
import { Refusal } from "@/lib/platform/errors";
import { SECOND_FACTOR_MINUTES } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres/database";
import { configState } from "@/lib/platform/process/runtime";
import { MINUTE_MS } from "@/lib/platform/time";

const COOKIE = "two_factor";
const PREFIX = "2fa-";
export const SECOND_FACTOR_DETAIL = "second_factor";

export interface Challenge {
  userId: string;
  /** The hash of the password that a reset will set, once the challenge is met. */
  newPassword?: string;
}

const cookieJar = configState("auth.challenges", () => {
  const body = z.object({ id: z.string() });
  const setChallenge = createAuthEndpoint.serverOnly({ method: "POST", body }, async (call) => {
    const maxAge = SECOND_FACTOR_MINUTES * 60;
    const { name, attributes } = call.context.createAuthCookie(COOKIE, { maxAge });
    await call.setSignedCookie(name, call.body.id, call.context.secret, attributes);
  });
  const getChallenge = createAuthEndpoint.serverOnly({ method: "GET" }, async (call) => {
    const { name } = call.context.createAuthCookie(COOKIE);
    return { id: await call.getSignedCookie(name, call.context.secret) };
  });
  const plugins = [{ id: "dogear", endpoints: { setChallenge, getChallenge } }];
  return betterAuth({ ...authOptions(), plugins });
});

export async function hasSecondFactor(userId: string): Promise<boolean> {
  const isOn = and(eq(authUsers.id, userId), eq(authUsers.twoFactorEnabled, true));
  return (await db().$count(authUsers, isOn)) > 0;
}

/** Refuses the request, with the cookie of a new challenge. */
export async function demandSecondFactor({ userId, newPassword }: Challenge): Promise<never> {
  const id = PREFIX + randomUUID();
  const expiresAt = new Date(Date.now() + SECOND_FACTOR_MINUTES * MINUTE_MS);
  const values = [
    { identifier: id, value: userId },
    { identifier: `${PREFIX}attempts-${id}`, value: "0" },
    ...(newPassword ? [{ identifier: `password-${id}`, value: newPassword }] : []),
  ];
  await db()
    .insert(authVerifications)
    .values(values.map((it) => ({ ...it, id: randomUUID(), expiresAt })));
  const { headers } = await cookieJar().api.setChallenge({ body: { id }, returnHeaders: true });
  throw new Refusal("unauthenticated", "Now send your second factor to /auth/second-factor.", {
    detail: SECOND_FACTOR_DETAIL,
    cookies: headers.getSetCookie(),
  });
}

export async function findChallenge(headers: Headers): Promise<Challenge | undefined> {
  const { id } = await cookieJar().api.getChallenge({ headers });
  const userId = id && (await valueOf(id));
  return userId ? { userId, newPassword: await valueOf(`password-${id}`) } : undefined;
}

/** Whoever has given only the first factor must start again. */
export async function voidChallenges(userId: string): Promise<void> {
  const { identifier, value } = authVerifications;
  await db()
    .delete(authVerifications)
    .where(and(like(identifier, `${PREFIX}%`), eq(value, userId)));
}

async function valueOf(name: string): Promise<string | undefined> {
  const { identifier, value, expiresAt } = authVerifications;
  const [row] = await db()
    .select({ value })
    .from(authVerifications)
    .where(and(eq(identifier, name), gt(expiresAt, sql`now()`)));
  return row?.value;
}
