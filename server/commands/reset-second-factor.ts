import { typedHandleSchema } from "@/lib/accounts/account";
import { getMember } from "@/lib/accounts/find-account";
import { readConfig } from "@/lib/platform/config/config";
import { turnOff } from "@/lib/sign-in/second-factor/manage";
import { withSite } from "../site";
import { parseFlag } from "./flags";

export async function resetSecondFactor(typed: string): Promise<void> {
  const handle = parseFlag(`handle ${JSON.stringify(typed)}`, typedHandleSchema, typed);
  await withSite(readConfig(), async () => turnOff({ member: await getMember(handle) }));
  console.log(`@${handle} can now sign in without a second factor.`);
}
