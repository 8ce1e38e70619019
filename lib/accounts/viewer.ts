import { z } from "zod";
import { ACCOUNT_STATUSES } from "@/db/schema/accounts";
import { found, Refusal } from "@/lib/platform/errors";
import { accountSchema, roleSchema } from "./account";

export const memberSchema = z.object({
  ...accountSchema.shape,
  role: roleSchema,
  status: z.enum(ACCOUNT_STATUSES),
  suspendedFor: z.string().nullable(),
  suspendedUntil: z.iso.datetime().nullable().describe("When the suspension ends, if it does."),
  mutesWords: z.literal(true).optional().describe("Only if the account has muted words."),
  needsSecondFactor: z
    .literal(true)
    .optional()
    .describe("For staff whose session has the role member until they set up a second factor."),
});

export const memberAnswerSchema = z.object({ account: memberSchema });

/** Someone who is signed in, whatever their role. */
export type Member = z.output<typeof memberSchema>;

export const ANONYMOUS = { id: null, role: "anonymous" } as const;

export type Viewer = Member | typeof ANONYMOUS;

/** For a list that is a member's own, and whose route admits only members. */
export const signedIn = (viewer: Viewer): Member =>
  found(viewer.id === null ? null : viewer, "account");

export function authorize(allowed: boolean, refusal: string): void {
  if (!allowed) throw new Refusal("forbidden", refusal);
}

const CANNOT_WRITE = {
  pending: "Your account is waiting to be approved.",
  suspended: "Your account is suspended.",
};

export function refuseUnlessActive({ status }: Pick<Member, "status">): void {
  if (status !== "active") throw new Refusal("forbidden", CANNOT_WRITE[status], { detail: status });
}
