// A passkey must be unlocked on its device, by a PIN or a fingerprint. So it is two factors in one.
import { passkey } from "@better-auth/passkey";
import { betterAuth } from "better-auth";
import { isAPIError } from "better-auth/api";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authPasskeys } from "@/db/schema/auth";
import { authOptions } from "@/lib/accounts/auth";
import type { Holder } from "@/lib/accounts/credentials";
import type { Member } from "@/lib/accounts/viewer";
import { found, Refusal, type ErrorCode } from "@/lib/platform/errors";
import { MAX_PASSKEYS } from "@/lib/platform/limits";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { configState, runtime } from "@/lib/platform/process/runtime";
import { site } from "@/lib/site/site";
import { getMethods, lastMethod, lockUser, namesOf } from "./methods";
import { mailOfChange } from "./security-mail";
import { findMemberOfUser, noteLocale, passCookiesOn, type Exchange } from "./sessions";
import { canUsePasskeys } from "./ways";

export const passkeySchema = z.object({
  id: z.string(),
  name: z.string().nullable(),
  createdAt: z.iso.datetime(),
  usedAt: z.iso.datetime().nullable(),
});
export type Passkey = z.output<typeof passkeySchema>;

export const ceremonySchema = z.object({
  options: z
    .record(z.string(), z.unknown())
    .describe("For navigator.credentials, as WebAuthn's JSON."),
});
type Ceremony = z.output<typeof ceremonySchema>;

/** WebAuthn allows an id of 1,023 bytes. */
const credentialIdSchema = z.string().regex(/^[\w-]{1,1364}$/, "must be in base64url");
const transportsSchema = z.array(z.string().regex(/^[\w-]{1,32}$/, "must be a word")).max(10);
export const credentialSchema = z
  .looseObject({
    id: credentialIdSchema,
    response: z.looseObject({ transports: transportsSchema.optional() }),
  })
  .describe("What navigator.credentials gave, as WebAuthn's JSON.");
type WebAuthnCredential = z.output<typeof credentialSchema>;

const keeper = configState("auth.passkeys", () => {
  if (!canUsePasskeys()) {
    const message = "Passkeys need a DOGEAR_URL with a host name and HTTPS, or on localhost.";
    throw new Refusal("conflict", message, { detail: "no_passkeys" });
  }
  const { origin, hostname } = new URL(runtime().config.url);
  const plugin = passkey({
    origin,
    rpID: hostname,
    authenticatorSelection: { residentKey: "required", userVerification: "required" },
  });
  return betterAuth({ ...authOptions(), plugins: [plugin] });
});

function refuseAs(code: ErrorCode): (error: unknown) => never {
  return (error) => {
    if (!isAPIError(error)) throw error;
    throw new Refusal(code, "This passkey is not known here, or its challenge has lapsed.", {
      detail: "passkey_refused",
    });
  };
}

export async function getPasskeys(member: Member): Promise<Passkey[]> {
  const { id, name, createdAt, usedAt, userId } = authPasskeys;
  const own = await db()
    .select({ id, name, createdAt, usedAt })
    .from(authPasskeys)
    .innerJoin(accounts, eq(accounts.userId, userId))
    .where(eq(accounts.id, member.id))
    .orderBy(createdAt);
  return own.map((it) => ({
    ...it,
    createdAt: it.createdAt.toISOString(),
    usedAt: it.usedAt?.toISOString() ?? null,
  }));
}

async function refuseIfFull(member: Member): Promise<void> {
  if ((await getPasskeys(member)).length < MAX_PASSKEYS) return;
  throw new Refusal("conflict", `An account may have ${MAX_PASSKEYS} passkeys. Remove one first.`, {
    detail: "too_many_passkeys",
  });
}

export async function beginPasskey(member: Member, exchange: Exchange): Promise<Ceremony> {
  await refuseIfFull(member);
  const { headers, response } = await keeper().api.generatePasskeyRegistrationOptions({
    headers: exchange.request.headers,
    returnHeaders: true,
  });
  await passCookiesOn(headers, exchange);
  // The plugin names the user by their e-mail address, which may be a placeholder.
  const user = { ...response.user, name: member.handle, displayName: member.name };
  return { options: { ...response, user, rp: { ...response.rp, name: (await site.read()).name } } };
}

/** Returns the new passkey's id. */
export async function addPasskey(
  member: Member,
  { name, credential }: { name?: string; credential: WebAuthnCredential },
  headers: Headers,
): Promise<string> {
  await refuseIfFull(member);
  const { id, userId } = await keeper()
    .api.verifyPasskeyRegistration({ body: { name, response: credential }, headers })
    .catch(refuseAs("invalid_request"));
  await mailOfChange(userId, "passkey_added");
  return id;
}

export function removePasskey(owner: Holder, id: string): Promise<void> {
  return transaction(async () => {
    const userId = await lockUser(owner);
    const isThis = and(eq(authPasskeys.id, id), eq(authPasskeys.userId, userId));
    found((await tx().delete(authPasskeys).where(isThis).returning())[0], "passkey");
    if (namesOf(await getMethods(owner.member)).length === 0) throw lastMethod();
    await mailOfChange(userId, "passkey_removed");
  });
}

/** The challenge names no account: the browser offers the passkeys that it has for this site. */
export async function beginSignIn(exchange: Exchange): Promise<Ceremony> {
  const { headers, response } = await keeper().api.generatePasskeyAuthenticationOptions({
    headers: new Headers(),
    returnHeaders: true,
  });
  await passCookiesOn(headers, exchange);
  return { options: { ...response } };
}

export async function signInByPasskey(
  credential: WebAuthnCredential,
  exchange: Exchange,
): Promise<Member> {
  const { api } = keeper();
  type Body = NonNullable<Parameters<typeof api.verifyPasskeyAuthentication>[0]>["body"];
  const body = { response: credential } as unknown as Body;
  const { headers, response } = await api
    .verifyPasskeyAuthentication({ body, headers: exchange.request.headers, returnHeaders: true })
    .catch(refuseAs("unauthenticated"));
  const { userId } = response.session;
  await db()
    .update(authPasskeys)
    .set({ usedAt: new Date() })
    .where(eq(authPasskeys.credentialID, credential.id));
  await passCookiesOn(headers, exchange, { isProved: true });
  await noteLocale(userId, exchange);
  return found(await findMemberOfUser(userId), "account");
}
