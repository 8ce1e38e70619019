import { z } from "zod";
import { chosenNameSchema } from "@/lib/accounts/account";
import { changeLooks } from "@/lib/accounts/change-account";
import type { Member } from "@/lib/accounts/viewer";
import { MAX_BIO_CHARACTERS } from "@/lib/platform/limits";
import { textUpTo } from "@/lib/platform/validation";
import { linksSchema } from "./links";

export const editProfileSchema = z
  .strictObject({
    name: chosenNameSchema.optional(),
    bio: textUpTo(MAX_BIO_CHARACTERS).optional().describe("Markdown. Empty for none."),
    links: linksSchema.optional(),
    approvesFollowers: z
      .boolean()
      .optional()
      .describe("Whoever wants to follow you must then ask."),
  })
  .refine(
    (changes) => Object.keys(changes).length > 0,
    "Give a name, a bio, links or approvesFollowers.",
  );

export async function editProfile(
  member: Member,
  { name, bio, ...rest }: z.output<typeof editProfileSchema>,
): Promise<void> {
  await changeLooks(member.id, { name: name?.trim(), bio: bio?.trim(), ...rest });
}
