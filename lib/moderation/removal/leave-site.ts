import { z } from "zod";
import { typedHandleSchema } from "@/lib/accounts/account";
import { refuseUnlessRecent, type Holder } from "@/lib/accounts/credentials";
import { Refusal } from "@/lib/platform/errors";
import { getMethods, namesOf } from "@/lib/sign-in/methods";
import { checkPassword, passwordSchema } from "@/lib/sign-in/passwords";
import { deleteAccount } from "./delete-account";

export const leaveSchema = z.strictObject({
  handle: typedHandleSchema.describe("Your own, to show that you mean it."),
  password: passwordSchema.default("").describe("If your account has one."),
});

export async function leaveSite(
  { member, credential }: Holder,
  { handle, password }: z.output<typeof leaveSchema>,
  headers: Headers,
): Promise<void> {
  const methods = await getMethods(member);
  const isOwner =
    handle.toLowerCase() === member.handle.toLowerCase() &&
    (!methods.password || (await checkPassword(handle, password, headers)) !== undefined);
  if (!isOwner) {
    throw new Refusal("forbidden", "The handle or the password is wrong.", {
      detail: "not_confirmed",
    });
  }
  // An account that has only API tokens has nothing better to show.
  if (!methods.password && namesOf(methods).length > 0) refuseUnlessRecent(credential);
  await deleteAccount(member, member.handle);
}
