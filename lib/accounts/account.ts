import { z } from "zod";
import { ROLES } from "@/db/schema/accounts";
import { MAX_HANDLE_CHARACTERS, MAX_NAME_CHARACTERS } from "@/lib/platform/limits";
import { filledTextUpTo, visibleLineUpTo } from "@/lib/platform/validation";

export const HANDLE_PATTERN = new RegExp(`^[A-Za-z0-9_]{1,${MAX_HANDLE_CHARACTERS}}$`);

export const handleSchema = z
  .string()
  .regex(HANDLE_PATTERN, `must be 1 to ${MAX_HANDLE_CHARACTERS} letters, digits or underscores`);

/** Drops what people type around a handle: spaces, and an @ in either width. */
export const bareHandleOf = (typed: string): string => typed.trim().replace(/^[@＠]/, "");

/** For a handle that a person types into a form. */
export const typedHandleSchema = z.string().transform(bareHandleOf).pipe(handleSchema);

export const nameSchema = filledTextUpTo(MAX_NAME_CHARACTERS);

/** For a name that a member chooses. One from an import is kept as it was. */
export const chosenNameSchema = visibleLineUpTo(MAX_NAME_CHARACTERS);

export const roleSchema = z.enum(ROLES, "must be member, moderator or admin");
export type Role = z.output<typeof roleSchema>;

export const accountSchema = z
  .object({
    id: z.string(),
    handle: z.string(),
    name: z.string(),
    avatar: z.string().nullable(),
    role: roleSchema.optional().describe("Only for a moderator or an admin."),
  })
  .meta({ id: "Account" });
export type Account = z.output<typeof accountSchema>;
