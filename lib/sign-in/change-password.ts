import { hashPassword } from "better-auth/crypto";
import { revokeAllTokens } from "@/lib/accounts/api-tokens";
import type { Holder } from "@/lib/accounts/credentials";
import type { Member } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { transaction } from "@/lib/platform/postgres/database";
import { findUserAt, type Address } from "./addresses";
import { useUpCode } from "./codes";
import { revokeOtherDevices } from "./devices";
import { getMethods, lockUser } from "./methods";
import { forgetGuesses, storePassword } from "./passwords";
import { demandSecondFactor, hasSecondFactor, voidChallenges } from "./second-factor/challenge";
import { mailOfChange } from "./security-mail";
import { findMemberOfUser, startSession, type Exchange } from "./sessions";

/** Changes the password, and signs out every other device. */
export async function changePassword(
  { member, credential }: Holder,
  password: string,
): Promise<void> {
  const hash = await hashPassword(password);
  await transaction(async () => {
    const userId = await lockUser({ member, credential });
    await storePassword(userId, hash);
    await voidChallenges(userId);
    await mailOfChange(userId, "password_changed");
    await revokeOtherDevices(member, credential);
  });
}

/** With a second factor, nothing changes until that has been given too. */
export async function resetPassword(
  { address, code, password }: { address: Address; code: string; password: string },
  exchange: Exchange,
): Promise<Member> {
  await useUpCode(address, code, exchange);
  const userId = await findUserAt(address);
  const member = userId && (await findMemberOfUser(userId));
  // This error reveals nothing to a stranger: only the owner of the address has the code.
  if (!member)
    throw new Refusal("not_found", "No account has this address.", { detail: "no_account" });

  const hash = await hashPassword(password);
  if (await hasSecondFactor(userId)) await demandSecondFactor({ userId, newPassword: hash });
  await finishReset(member, hash, exchange);
  await startSession(userId, exchange);
  return member;
}

/** Someone else may have been in the account, so every device and API token is revoked. */
export async function finishReset(
  member: Member,
  hash: string,
  { request }: Exchange,
): Promise<void> {
  await transaction(async () => {
    const userId = await lockUser({ member });
    await storePassword(userId, hash);
    await voidChallenges(userId);
    await revokeOtherDevices(member, undefined);
    await revokeAllTokens(member.id);
    await mailOfChange(userId, "password_reset");
  });
  const { email, phone } = await getMethods(member);
  for (const name of [member.handle, email, phone])
    if (name) await forgetGuesses(name, request.headers);
}
