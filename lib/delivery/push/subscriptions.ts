import { ECDH } from "node:crypto";
import { and, eq, or, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { authSessions } from "@/db/schema/auth";
import { pushSubscriptions } from "@/db/schema/push";
import { refuseIfRevoked, type Credential, type Holder } from "@/lib/accounts/credentials";
import { lockAccounts } from "@/lib/accounts/standing";
import { authorize } from "@/lib/accounts/viewer";
import { Refusal } from "@/lib/platform/errors";
import { newId } from "@/lib/platform/ids/new-id";
import { MAX_PUSH_DEVICES, MAX_URL_CHARACTERS } from "@/lib/platform/limits";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import type { Locale } from "@/lib/platform/requests/locale";
import { textUpTo } from "@/lib/platform/validation";
import { isAllowedEndpoint } from "./endpoints";
import { vapidKeys } from "./vapid";

export type Subscription = typeof pushSubscriptions.$inferSelect;

/** Some browsers pad it, and web-push takes no padding. */
function base64urlOf(bytes: number): z.ZodString {
  const pattern = new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}={0,2}$`);
  return z
    .string()
    .regex(pattern, `must be ${bytes} bytes in base64url`)
    .overwrite((text) => text.replace(/={1,2}$/, ""));
}

function isPublicKey(key: string): boolean {
  try {
    ECDH.convertKey(key, "prime256v1", "base64url");
    return true;
  } catch {
    return false;
  }
}

/** What a browser's `PushSubscription.toJSON()` gives. Its other fields are ignored. */
export const subscriptionSchema = z.object({
  endpoint: textUpTo(MAX_URL_CHARACTERS).refine(
    isAllowedEndpoint,
    "must be an https URL at a public address, without a password",
  ),
  keys: z.object({
    p256dh: base64urlOf(65).refine(isPublicKey, "must be a P-256 public key"),
    auth: base64urlOf(16),
  }),
});

export const pushStateSchema = z.object({
  publicKey: z.string().describe("The `applicationServerKey` to subscribe with, in base64url."),
  subscription: z
    .object({ endpoint: z.string(), locale: z.string() })
    .nullable()
    .describe("That of the session that asks."),
});
export type PushState = z.output<typeof pushStateSchema>;

/** The subscription was made at this site's address, and its session has not expired. */
export const isLive = (): SQL => sql`${eq(pushSubscriptions.origin, runtime().config.url)}
  and exists (select from ${authSessions} where auth_sessions.id = session_id and expires_at > now())`;

const isOf = ({ id }: Credential): SQL => eq(pushSubscriptions.sessionId, id);

export async function getPushState(credential: Credential): Promise<PushState> {
  const { endpoint, locale } = pushSubscriptions;
  const [subscription = null] = await db()
    .select({ endpoint, locale })
    .from(pushSubscriptions)
    .where(and(isOf(credential), isLive()));
  return { publicKey: (await vapidKeys()).publicKey, subscription };
}

/** Replaces the session's subscription, and any that the same browser made in an earlier session. */
export async function subscribe(
  { member, credential }: Holder,
  { endpoint, keys }: z.output<typeof subscriptionSchema>,
  locale: Locale,
): Promise<void> {
  authorize(credential.kind === "session", "Only a browser that is signed in can subscribe.");
  await transaction(async () => {
    await lockAccounts([member.id]);
    await tx()
      .select()
      .from(authSessions)
      .where(eq(authSessions.id, credential.id))
      .for("key share");
    await refuseIfRevoked(credential);
    // The secret must match too, or whoever learnt an endpoint could end its subscription.
    const isSameBrowser = and(
      eq(pushSubscriptions.auth, keys.auth),
      eq(pushSubscriptions.endpoint, endpoint),
    );
    await tx()
      .delete(pushSubscriptions)
      .where(or(isOf(credential), isSameBrowser));

    const isOwn = and(eq(pushSubscriptions.accountId, member.id), isLive());
    if ((await tx().$count(pushSubscriptions, isOwn)) >= MAX_PUSH_DEVICES)
      throw new Refusal("conflict", `At most ${MAX_PUSH_DEVICES} devices can get pushes.`);
    const owner = { sessionId: credential.id, accountId: member.id, origin: runtime().config.url };
    await tx()
      .insert(pushSubscriptions)
      .values({ id: newId(), ...owner, endpoint, ...keys, locale });
  });
}

export async function unsubscribe(credential: Credential): Promise<void> {
  await db().delete(pushSubscriptions).where(isOf(credential));
}
