import { accounts } from "@/db/schema/accounts";
import { isStaffSql } from "@/lib/access/sql";
import { noteAccessChange } from "@/lib/accounts/change-account";
import { getMember } from "@/lib/accounts/find-account";
import { signInRules, type SignInRules } from "@/lib/accounts/sign-in-rules";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { transaction, tx } from "@/lib/platform/postgres/database";
import { turnOff } from "@/lib/sign-in/second-factor/manage";
import { writeLog } from "@/lib/site/audit-log/write-log";

export async function changeSignInRules(admin: Member, rules: SignInRules): Promise<SignInRules> {
  const isRequired = rules.staffNeedSecondFactor;
  const isChange = (await signInRules.read()).staffNeedSecondFactor !== isRequired;
  return signInRules.change(rules, async () => {
    if (!isChange) return;
    const staff = await tx().select({ id: accounts.id }).from(accounts).where(isStaffSql());
    await noteAccessChange(staff.map(({ id }) => id));
    await writeLog(admin, { action: isRequired ? "require_second_factor" : "waive_second_factor" });
  });
}

/** For a member who has lost both their app and their recovery codes. */
export async function resetSecondFactor(admin: Member, handle: string): Promise<void> {
  const member = await getMember(handle);
  // This route also takes an old session or an API token, which must not weaken their own account.
  authorize(member.id !== admin.id, "Turn your own second factor off at /me/second-factor.");
  await transaction(async () => {
    await turnOff({ member });
    await writeLog(admin, { action: "reset_second_factor", accountId: member.id });
  });
}
