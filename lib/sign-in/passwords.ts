import { randomUUID } from "node:crypto";
import { hashPassword, verifyPassword } from "better-auth/crypto";
import { and, eq, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authMethods, authUsers } from "@/db/schema/auth";
import { bareHandleOf, HANDLE_PATTERN } from "@/lib/accounts/account";
import { foldedHandle } from "@/lib/accounts/find-account";
import type { Member } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { MAX_PASSWORD_CHARACTERS, MIN_PASSWORD_CHARACTERS } from "@/lib/platform/limits";
import { db, tx } from "@/lib/platform/postgres/database";
import { addressOf, networkOf } from "@/lib/platform/requests/address";
import { rateLimit } from "@/lib/platform/requests/rate-limit";
import { textUpTo } from "@/lib/platform/validation";
import { addressSchema } from "./addresses";
import { startSession, type Exchange } from "./sessions";

/** better-auth's name for a password, among a user's providers. */
export const PASSWORD_PROVIDER = "credential";

export const passwordSchema = textUpTo(MAX_PASSWORD_CHARACTERS);
export const newPasswordSchema = passwordSchema.min(
  MIN_PASSWORD_CHARACTERS,
  `must be at least ${MIN_PASSWORD_CHARACTERS} characters`,
);

/** Gives a handle, an e-mail address or a phone number, as it is stored. No text can be two of these. */
const signInNameSchema = z
  .string()
  .transform((typed) => {
    const handle = bareHandleOf(typed.normalize("NFKC"));
    return HANDLE_PATTERN.test(handle)
      ? handle
      : (addressSchema.safeParse(typed).data?.value ?? "");
  })
  .refine((name) => name !== "", "must be a handle, an e-mail address or a phone number")
  .describe("A handle, with or without its @, or a verified e-mail address or phone number.");
export const signInSchema = z.strictObject({ handle: signInNameSchema, password: passwordSchema });

interface StoredPassword {
  userId: string;
  hash: string | null;
}

// Two limits, so that one stranger's guesses do not lock the owner out.
const guessesFromAddress = rateLimit("wrong passwords", 10, 15);
const guessesFromAnywhere = rateLimit("wrong passwords for this account", 50, 15);

export async function signIn(
  { handle, password }: z.output<typeof signInSchema>,
  exchange: Exchange,
): Promise<Member> {
  const wrong = new Refusal("unauthenticated", "The handle or the password is wrong.");
  const stored = await checkPassword(handle, password, exchange.request.headers);
  if (!stored) throw wrong;
  // Check the hash again: a password change ends only the sessions and challenges that exist, and may have missed this one.
  const member = await startSession(stored.userId, exchange).finally(async () => {
    if ((await findPassword(eq(accounts.userId, stored.userId)))?.hash !== stored.hash) throw wrong;
  });
  if (!member) throw wrong;
  return member;
}

/**
 * Returns the stored password if `password` matches it. `name` is a handle or an address. Guesses are counted
 * by name, because a count for the account would reveal which address belongs to which handle.
 */
export async function checkPassword(
  name: string,
  password: string,
  headers: Headers,
): Promise<StoredPassword | undefined> {
  const folded = name.toLowerCase();
  await guessesFromAddress(guesserOf(folded, headers));
  await guessesFromAnywhere(folded);

  const stored = await findPassword(isNamed(folded));
  // Hash anyway, so that an account without a password takes as long to refuse as one with a password.
  if (!stored?.hash) return hashPassword(password).then(() => undefined);
  if (!(await verifyPassword({ hash: stored.hash, password }))) return undefined;
  await forgetGuesses(name, headers);
  return stored;
}

function isNamed(folded: string): SQL {
  if (HANDLE_PATTERN.test(folded)) return sql`${foldedHandle} = ${folded}`;
  return sql`${accounts.userId} in (
    select id from ${authUsers} where email = ${folded} and email_verified or phone_number = ${folded})`;
}

const guesserOf = (folded: string, headers: Headers): string =>
  `${folded} ${networkOf(addressOf(headers))}`;

export async function forgetGuesses(name: string, headers: Headers): Promise<void> {
  const folded = name.toLowerCase();
  await Promise.all([
    guessesFromAddress.reset(guesserOf(folded, headers)),
    guessesFromAnywhere.reset(folded),
  ]);
}

export async function storePassword(userId: string, hash: string): Promise<void> {
  const { providerId, accountId } = authMethods;
  await tx()
    .insert(authMethods)
    .values({
      id: randomUUID(),
      userId,
      providerId: PASSWORD_PROVIDER,
      accountId: userId,
      password: hash,
    })
    .onConflictDoUpdate({ target: [providerId, accountId], set: { password: hash } });
}

async function findPassword(ofAccount: SQL): Promise<StoredPassword | undefined> {
  const [stored] = await db()
    .select({ userId: authMethods.userId, hash: authMethods.password })
    .from(authMethods)
    .innerJoin(accounts, eq(accounts.userId, authMethods.userId))
    .where(and(ofAccount, eq(authMethods.providerId, PASSWORD_PROVIDER)))
    .for("share", { of: authMethods });
  return stored;
}
