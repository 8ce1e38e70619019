import { verifyPassword } from "better-auth/crypto";
import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authMethods } from "@/db/schema/auth";
import { handleSchema } from "@/lib/accounts/account";
import type { Member } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { MAX_PASSWORD_CHARACTERS } from "@/lib/platform/limits";
import { db } from "@/lib/platform/postgres";
import { textUpTo } from "@/lib/platform/validation";
import { deleteAccount } from "./delete-account";

export const leaveSchema = z.strictObject({
  handle: handleSchema.describe("Your own, to show that you mean it."),
  password: textUpTo(MAX_PASSWORD_CHARACTERS).default("").describe("If your account has one."),
});

export async function leaveSite(
  member: Member,
  { handle, password }: z.output<typeof leaveSchema>,
): Promise<void> {
  const [method] = await db()
    .select({ hash: authMethods.password })
    .from(authMethods)
    .innerJoin(accounts, eq(accounts.userId, authMethods.userId))
    .where(and(eq(accounts.id, member.id), isNotNull(authMethods.password)));
  const isOwner =
    handle.toLowerCase() === member.handle.toLowerCase() &&
    (!method?.hash || (await verifyPassword({ hash: method.hash, password })));
  if (!isOwner)
    throw new Refusal("forbidden", "The handle or the password is wrong.", {
      detail: "not_confirmed",
    });
  await deleteAccount(member, member.handle);
}
