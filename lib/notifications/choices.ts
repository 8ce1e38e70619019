import { eq } from "drizzle-orm";
import { z } from "zod";
import { notificationChoices, OPTIONAL_KINDS } from "@/db/schema/notifications";
import type { Member } from "@/lib/accounts/viewer";
import { db } from "@/lib/platform/postgres";

export const choicesSchema = z.strictObject({
  off: z
    .array(z.enum(OPTIONAL_KINDS, `must be one of: ${OPTIONAL_KINDS.join(", ")}`))
    .max(OPTIONAL_KINDS.length)
    .describe("The kinds not to be told of."),
});
export type Choices = z.output<typeof choicesSchema>;

export async function getChoices({ id }: Member): Promise<Choices> {
  const [own] = await db()
    .select()
    .from(notificationChoices)
    .where(eq(notificationChoices.accountId, id));
  return { off: own?.off ?? [] };
}

export async function setChoices({ id }: Member, set: Choices): Promise<void> {
  const insert = db()
    .insert(notificationChoices)
    .values({ accountId: id, ...set });
  await insert.onConflictDoUpdate({ target: notificationChoices.accountId, set });
}
