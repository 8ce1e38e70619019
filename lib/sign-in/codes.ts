// A code proves that someone has an address. It is sent whether or not an account has that address,
// and no account is looked up until the code is entered, so neither a response nor its timing reveals one.
import { randomUUID } from "node:crypto";
import { betterAuth } from "better-auth";
import { isAPIError } from "better-auth/api";
import { emailOTP } from "better-auth/plugins/email-otp";
import { phoneNumber } from "better-auth/plugins/phone-number";
import { z } from "zod";
import { authUsers } from "@/db/schema/auth";
import { authOptions, placeholderEmail } from "@/lib/accounts/auth";
import type { Member } from "@/lib/accounts/viewer";
import { found, isUniqueViolation, Refusal } from "@/lib/platform/errors";
import { CODE_DIGITS, CODE_GUESSES, CODE_MINUTES } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres/database";
import { configState } from "@/lib/platform/process/runtime";
import { addressOf, networkOf } from "@/lib/platform/requests/address";
import { localeOf } from "@/lib/platform/requests/locale";
import { rateLimit } from "@/lib/platform/requests/rate-limit";
import { site } from "@/lib/site/site";
import { addressSchema, fieldsOf, findUserAt, type Address } from "./addresses";
import { deliverCode } from "./deliver-code";
import { forgetNewcomer } from "./newcomers";
import { findMemberOfUser, startSession, type Exchange } from "./sessions";
import { refuseIfClosed } from "./sign-up";

export const proofSchema = z.strictObject({
  address: addressSchema,
  code: z
    .string()
    .transform((typed) => typed.normalize("NFKC").replaceAll(/[\s-]/g, ""))
    .pipe(z.string().regex(new RegExp(`^\\d{${CODE_DIGITS}}$`), `must be ${CODE_DIGITS} digits`)),
});

// Two limits, so that one stranger cannot use up the owner's codes. With the guesses that a code allows, the second
// gives an attacker one chance in 5,000 a day.
const askedFromHere = rateLimit("codes for this address", 5, 4 * 60);
const askedFromAnywhere = rateLimit("codes for this address today", 40, 24 * 60);
const askerOf = ({ value }: Address, headers: Headers): string =>
  `${value} ${networkOf(addressOf(headers))}`;

const WRONG = ["code_wrong", "This code is wrong, or has been used."] as const;
const FAILURES: Record<string, readonly [detail: string, message: string]> = {
  OTP_EXPIRED: ["code_expired", "This code has expired. Ask for a new one."],
  TOO_MANY_ATTEMPTS: ["code_guessed", "This code was guessed at too often. Ask for a new one."],
};

const issuer = configState("auth.codes", () => {
  const rules = {
    otpLength: CODE_DIGITS,
    expiresIn: CODE_MINUTES * 60,
    allowedAttempts: CODE_GUESSES,
  };
  return betterAuth({
    ...authOptions(),
    plugins: [
      // Dogear mails the code itself. The plugin would mail only known addresses, and so reveal which are known.
      emailOTP({ ...rules, storeOTP: "encrypted", sendVerificationOTP: () => Promise.resolve() }),
      phoneNumber({
        ...rules,
        sendOTP: ({ phoneNumber: value, code }, call) =>
          deliverCode({ kind: "phone", value }, code, localeOf(call?.headers ?? new Headers())),
      }),
    ],
  });
});

/** The new code replaces any earlier code for the address. */
export async function sendCode(address: Address, headers: Headers): Promise<void> {
  await askedFromHere(askerOf(address, headers));
  await askedFromAnywhere(address.value);
  await issueCode(address, headers).catch(async (error: unknown) => {
    // Another request has made a code for this address in the same moment, and is sending it.
    if (
      isUniqueViolation(error) ||
      (isAPIError(error) && error.body?.code === "FAILED_TO_CREATE_VERIFICATION")
    )
      return;
    // A failure to send is the site's fault, so it does not count against the asker's limit.
    await askedFromHere.reset(askerOf(address, headers));
    throw error;
  });
}

async function issueCode(address: Address, headers: Headers): Promise<void> {
  const { kind, value } = address;
  const { api } = issuer();
  if (kind === "phone")
    return void (await api.sendPhoneNumberOTP({ body: { phoneNumber: value }, headers }));
  const code = await api.createVerificationOTP({
    body: { email: value, type: "email-verification" },
  });
  await deliverCode(address, code, localeOf(headers));
}

/** Do not call this in a transaction: a rollback would undo the count of wrong guesses. */
export async function useUpCode(
  address: Address,
  code: string,
  { request }: Exchange,
): Promise<void> {
  await checkCode(address, code);
  await askedFromHere.reset(askerOf(address, request.headers));
}

async function checkCode({ kind, value }: Address, code: string): Promise<void> {
  const { api } = issuer();
  try {
    if (kind === "phone") await api.consumePhoneNumberOTP({ body: { phoneNumber: value, code } });
    else await api.verifyEmailOTP({ body: { email: value, otp: code } });
  } catch (error) {
    if (!isAPIError(error) || error.statusCode >= 500) throw error;
    const cause = error.body?.code ?? "";
    // This counts as success: better-auth looks for the user only after it has accepted and used up the code.
    if (cause === "USER_NOT_FOUND") return;
    const [detail, message] = FAILURES[cause] ?? WRONG;
    throw new Refusal("unauthenticated", message, { detail });
  }
}

/** Returns undefined for a newcomer, who has no account yet. */
export async function signInByCode(
  { address, code, invitation }: z.output<typeof proofSchema> & { invitation?: string },
  exchange: Exchange,
): Promise<Member | undefined> {
  await useUpCode(address, code, exchange);
  const known = await findUserAt(address);
  if (known && (await findMemberOfUser(known))) return startSession(known, exchange);

  await refuseIfClosed((await site.read()).signUp, invitation);
  // Drop a newcomer who came through a provider with this address, or they would share the account made now.
  if (known) await forgetNewcomer(known);
  return startSession(await addUserAt(address), exchange);
}

async function addUserAt(address: Address): Promise<string> {
  const user = { id: randomUUID(), name: "", email: placeholderEmail() };
  const insert = db().insert(authUsers);
  await insert.values({ ...user, ...fieldsOf(address.kind, address.value) }).onConflictDoNothing();
  return found(await findUserAt(address), "account");
}
