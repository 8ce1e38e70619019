import { randomUUID } from "node:crypto";
import { hashPassword } from "better-auth/crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authMethods, authUsers } from "@/db/schema/auth";
import { Refusal } from "@/lib/platform/errors";
import { MAX_PASSWORD_CHARACTERS, MIN_PASSWORD_CHARACTERS } from "@/lib/platform/limits";
import { transaction } from "@/lib/platform/postgres";
import { textUpTo } from "@/lib/platform/validation";
import { site } from "@/lib/site/site";
import { handleSchema, chosenNameSchema } from "./account";
import { insertAccounts } from "./create-accounts";
import { changeStanding } from "./standing";

export const signUpSchema = z.strictObject({
  handle: handleSchema,
  name: chosenNameSchema.optional(),
  password: textUpTo(MAX_PASSWORD_CHARACTERS).min(
    MIN_PASSWORD_CHARACTERS,
    `must be at least ${MIN_PASSWORD_CHARACTERS} characters`,
  ),
});

/** Writes better-auth's rows itself, so that they and the account are made together or not at all. */
export async function signUp(input: z.output<typeof signUpSchema>): Promise<void> {
  const { handle, name = handle } = input;
  const { signUp: mode } = await site.read();
  if (mode === "closed") {
    throw new Refusal("forbidden", "This site takes no new accounts.", {
      detail: "sign_up_closed",
    });
  }
  const password = await hashPassword(input.password);

  await transaction(async (tx) => {
    const [accountId] = await insertAccounts(tx, [{ handle, name }]);
    if (!accountId) throw new Refusal("conflict", `handle: ${handle} is taken`);

    const userId = randomUUID();
    await tx.insert(authUsers).values({
      id: userId,
      name,
      // better-auth demands an address, and Dogear asks for none.
      email: `${accountId}@accounts.invalid`,
      username: handle.toLowerCase(),
    });
    await tx
      .insert(authMethods)
      .values({ id: randomUUID(), userId, providerId: "credential", accountId: userId, password });
    await tx.update(accounts).set({ userId }).where(eq(accounts.id, accountId));
    if (mode === "approval") await changeStanding(tx, [accountId], { status: "pending" });
  });
}
