// An address is where a code can go: an e-mail address, or a phone number.
import { eq } from "drizzle-orm";
import { z } from "zod";
import { authUsers } from "@/db/schema/auth";
import { placeholderEmail } from "@/lib/accounts/auth";
import { db } from "@/lib/platform/postgres/database";

export interface Address {
  kind: "email" | "phone";
  value: string;
}

const MAX_EMAIL_CHARACTERS = 254;
const E164 = /^\+[1-9]\d{6,14}$/;
const PROBLEM = "must be an e-mail address, or a phone number with its country code: +12025550123";

export const addressSchema = z
  .string()
  .max(MAX_EMAIL_CHARACTERS, PROBLEM)
  // A Chinese keyboard may give full-width digits and signs.
  .transform((typed) => typed.normalize("NFKC").trim().toLowerCase())
  .transform((text): Address =>
    text.includes("@")
      ? { kind: "email", value: text }
      : { kind: "phone", value: text.replaceAll(/[\s().-]/g, "") },
  )
  .refine(({ kind, value }) => (kind === "phone" ? E164.test(value) : isRealEmail(value)), PROBLEM);

export const emailSchema = z
  .string()
  .trim()
  .max(MAX_EMAIL_CHARACTERS, "must be an e-mail address")
  .refine(isRealEmail, "must be an e-mail address");

export function isRealEmail(value: string): boolean {
  return z.email().safeParse(value).success && !value.endsWith(".invalid");
}

type AddressFields = Partial<typeof authUsers.$inferInsert>;

/** The user columns that store an address. A null `value` clears the address of that kind. */
export function fieldsOf(kind: Address["kind"], value: string | null): AddressFields {
  return kind === "email"
    ? { email: value ?? placeholderEmail(), emailVerified: value !== null }
    : { phoneNumber: value, phoneNumberVerified: value !== null };
}

export async function findUserAt({ kind, value }: Address): Promise<string | undefined> {
  const column = kind === "email" ? authUsers.email : authUsers.phoneNumber;
  const [user] = await db().select({ id: authUsers.id }).from(authUsers).where(eq(column, value));
  return user?.id;
}
