import { constantTimeEqual } from "better-auth/crypto";
import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { notificationChoices, OPTIONAL_KINDS } from "@/db/schema/notifications";
import { authorize, type Member } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/platform/ids/id";
import { array, db } from "@/lib/platform/postgres/database";
import { siteDigest } from "@/lib/platform/process/digest";
import { someOf } from "@/lib/platform/validation";

export const choicesSchema = z.strictObject({
  off: z
    .array(z.enum(OPTIONAL_KINDS, `must be one of: ${OPTIONAL_KINDS.join(", ")}`))
    .max(OPTIONAL_KINDS.length)
    .describe("The kinds not to be told of."),
  byMail: z.boolean().describe("Whether to be sent mail about what you leave unread."),
});
export type Choices = z.output<typeof choicesSchema>;

export const switchesSchema = someOf(
  z.strictObject({
    ...(Object.fromEntries(
      OPTIONAL_KINDS.map((kind) => [
        kind,
        z.boolean().describe("Whether to be told of this kind."),
      ]),
    ) as Record<Choices["off"][number], z.ZodBoolean>),
    byMail: choicesSchema.shape.byMail,
  }),
);

export async function getChoices({ id }: Member): Promise<Choices> {
  const [own] = await db()
    .select()
    .from(notificationChoices)
    .where(eq(notificationChoices.accountId, id));
  return { off: own?.off ?? [], byMail: own?.byMail ?? true };
}

export async function setChoices(accountId: Id, set: Partial<Choices>): Promise<void> {
  const insert = db()
    .insert(notificationChoices)
    .values({ accountId, off: [], ...set });
  await insert.onConflictDoUpdate({ target: notificationChoices.accountId, set });
}

/** Changes only the choices that are named. */
export async function switchChoices(
  accountId: Id,
  { byMail, ...isOn }: z.output<typeof switchesSchema>,
): Promise<void> {
  const named = OPTIONAL_KINDS.filter((kind) => kind in isOn);
  const off = named.filter((kind) => !isOn[kind]);
  const merged = sql`array(
    select kind from unnest(${notificationChoices.off}) as kind where kind <> all(${array(named, "text")})
  ) || excluded.off`;
  const insert = db().insert(notificationChoices).values({ accountId, off, byMail });
  await insert.onConflictDoUpdate({
    target: notificationChoices.accountId,
    set: { off: merged, byMail },
  });
}

/** The key in a mail's unsubscribe link, which works without signing in. */
export const unsubscribeKeyOf = (account: Id): string =>
  `${account}-${siteDigest("unsubscribe", account)}`;

export async function unsubscribe(key: string): Promise<void> {
  const [account = ""] = key.split("-");
  authorize(constantTimeEqual(unsubscribeKeyOf(account), key), "This link is incomplete or wrong.");
  await setChoices(account, { byMail: false });
}
