import { z } from "zod";
import { preferences } from "@/lib/platform/postgres/preferences";
import { Refusal } from "@/lib/platform/errors";
import { publicRoleOf } from "./stored-account";
import type { Member } from "./viewer";

export const signInRulesSchema = z.strictObject({
  staffNeedSecondFactor: z
    .boolean()
    .describe("Whether moderators and admins need a second factor to use their role in a browser."),
});
export type SignInRules = z.output<typeof signInRulesSchema>;

export const signInRules = preferences<SignInRules>("sign-in-rules", {
  staffNeedSecondFactor: false,
});

/** The member as a session without a second factor shows them. Every rule then takes such staff for members. */
export async function withOneFactor(member: Member): Promise<Member> {
  if (!publicRoleOf(member.role) || !(await signInRules.read()).staffNeedSecondFactor)
    return member;
  return { ...member, role: "member", needsSecondFactor: true };
}

export function refuseIfSecondFactorIsNeeded({ needsSecondFactor }: Member): void {
  if (!needsSecondFactor) return;
  throw new Refusal("forbidden", "This site's staff need a second factor. Set one up first.", {
    detail: "needs_second_factor",
  });
}
