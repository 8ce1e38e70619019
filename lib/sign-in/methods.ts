// The ways in which one account can be signed in to.
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { accounts } from "@/db/schema/accounts";
import { authMethods, authPasskeys, authUsers } from "@/db/schema/auth";
import { refuseIfRevoked, type Credential, type Holder } from "@/lib/accounts/credentials";
import type { Member } from "@/lib/accounts/viewer";
import { found, isUniqueViolation, Refusal } from "@/lib/platform/errors";
import { db, noteLocks, transaction, tx } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { fieldsOf, findUserAt, type Address } from "./addresses";
import { useUpCode } from "./codes";
import { forgetNewcomer } from "./newcomers";
import { PASSWORD_PROVIDER } from "./passwords";
import { mailOfChange } from "./security-mail";
import { noteLocale, type Exchange } from "./sessions";
import { canUsePasskeys } from "./ways";

export const methodsSchema = z.object({
  password: z.boolean(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  passkeys: z.int().describe("How many."),
  providers: z.array(z.string()).describe("Their ids."),
});
export type Methods = z.output<typeof methodsSchema>;

export async function getMethods(member: Member): Promise<Methods> {
  const linked = await db()
    .select({
      user: authUsers,
      provider: authMethods.providerId,
      passkeys: db().$count(authPasskeys, eq(authPasskeys.userId, authUsers.id)),
    })
    .from(accounts)
    .innerJoin(authUsers, eq(authUsers.id, accounts.userId))
    .leftJoin(authMethods, eq(authMethods.userId, authUsers.id))
    .where(eq(accounts.id, member.id));
  const user = linked[0]?.user;
  const isLinked = (id: string): boolean => linked.some(({ provider }) => provider === id);
  return {
    password: isLinked(PASSWORD_PROVIDER),
    email: user?.emailVerified ? user.email : null,
    phone: user?.phoneNumber ?? null,
    passkeys: (canUsePasskeys() && linked[0]?.passkeys) || 0,
    // A provider that is no longer configured does not count as a way to sign in.
    providers: runtime()
      .config.providers.map(({ id }) => id)
      .filter(isLinked),
  };
}

export function namesOf({ providers, ...others }: Methods): string[] {
  return [...Object.entries(others).flatMap(([name, has]) => (has ? name : [])), ...providers];
}

/** The new address replaces the account's address of the same kind. The e-mail address it had until now is told. */
export async function linkAddress(
  owner: Holder,
  { address, code }: { address: Address; code: string },
  exchange: Exchange,
): Promise<void> {
  await useUpCode(address, code, exchange);
  await transaction(async () => {
    const userId = await lockUser(owner);
    const other = await findUserAt(address);
    if (other) await forgetNewcomer(other);
    if (other !== userId) await mailOfChange(userId, `${address.kind}_changed`);
    await tx()
      .update(authUsers)
      .set(fieldsOf(address.kind, address.value))
      .where(eq(authUsers.id, userId));
    await noteLocale(userId, exchange);
  }).catch((error: unknown) => {
    if (!isUniqueViolation(error)) throw error;
    // This error reveals nothing to a stranger: only the owner of the address has the code.
    throw new Refusal("conflict", "address: belongs to another account", {
      detail: "address_taken",
    });
  });
}

/** `name` is "password", "email", "phone", "passkeys" or a provider's id. */
export function removeMethod(owner: Holder, name: string): Promise<void> {
  return transaction(async () => {
    const userId = await lockUser(owner);
    const names = namesOf(await getMethods(owner.member));
    found(
      names.find((it) => it === name),
      "way to sign in",
    );
    if (names.length === 1) throw lastMethod();

    if (name === "email" || name === "phone") {
      await mailOfChange(userId, `${name}_removed`);
      await tx().update(authUsers).set(fieldsOf(name, null)).where(eq(authUsers.id, userId));
    } else if (name === "passkeys") {
      await mailOfChange(userId, "passkey_removed");
      await tx().delete(authPasskeys).where(eq(authPasskeys.userId, userId));
    } else {
      await mailOfChange(userId, name === "password" ? "password_removed" : "provider_removed");
      const isNamed = eq(authMethods.providerId, name === "password" ? PASSWORD_PROVIDER : name);
      await tx()
        .delete(authMethods)
        .where(and(eq(authMethods.userId, userId), isNamed));
    }
  });
}

export const lastMethod = (): Refusal =>
  new Refusal("conflict", "This is your only way to sign in. Add another first.", {
    detail: "last_method",
  });

/** Locks an account's sign-in methods. Returns the id of its better-auth user. */
export async function lockUser({
  member,
  credential,
}: {
  member: Member;
  credential?: Credential;
}): Promise<string> {
  const own = tx()
    .select({ userId: accounts.userId })
    .from(accounts)
    .where(eq(accounts.id, member.id));
  noteLocks("accounts", [member.id]);
  const [account] = await own.for("no key update");
  if (credential) await refuseIfRevoked(credential);
  return found(account?.userId, "account");
}
