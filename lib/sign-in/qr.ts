// One browser shows a code, and another, which is signed in, lets it in. The code is in plain sight, so
// only a secret that the first browser kept can redeem it. better-auth's device plugin is not used:
// it tells the first browser nothing of a scan, and the second browser nothing about the first.
import { constantTimeEqual, generateRandomString } from "better-auth/crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { authSessions, QR_STATES, qrCodes } from "@/db/schema/auth";
import type { Credential } from "@/lib/accounts/credentials";
import { authorize, type Member } from "@/lib/accounts/viewer";
import { found, Refusal } from "@/lib/platform/errors";
import { QR_SECONDS } from "@/lib/platform/limits";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import { siteDigest } from "@/lib/platform/process/digest";
import { runtime } from "@/lib/platform/process/runtime";
import { addressOf, networkOf } from "@/lib/platform/requests/address";
import { browserSchema, describeBrowser } from "./devices";
import { startSession, type Exchange } from "./sessions";

const CODE_CHARACTERS = 24;
/** Extra time, so that a code which was confirmed at its last moment can still be redeemed. */
const REDEEM_MS = 30_000;

export const qrCodeSchema = z.string().regex(/^[A-Za-z0-9]{1,64}$/, "must be letters and digits");
export const qrStatusSchema = z.object({
  state: z.enum([...QR_STATES, "expired"]),
  expiresAt: z.iso.datetime(),
});
export const newQrSchema = qrStatusSchema.extend({
  code: z.string(),
  url: z.string().describe("What to show as a QR code."),
  secret: z.string().describe("Keep it to redeem the code, and show it to nobody."),
});
export const askerSchema = browserSchema.extend({
  isSameNetwork: z.boolean().describe("It has the address that you have."),
});

export type QrStatus = z.output<typeof qrStatusSchema>;
export type NewQr = z.output<typeof newQrSchema>;
export type Asker = z.output<typeof askerSchema>;
type Qr = typeof qrCodes.$inferSelect;

const secretOf = (code: string): string => siteDigest("qr", code);

export async function createQr(headers: Headers): Promise<NewQr> {
  const code = generateRandomString(CODE_CHARACTERS, "a-z", "A-Z", "0-9");
  const expiresAt = new Date(Date.now() + QR_SECONDS * 1000);
  const asker = describeBrowser(headers.get("user-agent"), addressOf(headers));
  await db()
    .insert(qrCodes)
    .values({ code, expiresAt, ...asker });
  const url = `${runtime().config.url}/qr/${code}`;
  return { code, url, secret: secretOf(code), ...statusOf({ state: "waiting", expiresAt }) };
}

export async function getQr(code: string): Promise<QrStatus> {
  const [qr] = await db().select().from(qrCodes).where(eq(qrCodes.code, code));
  return statusOf(found(qr, "QR code"));
}

/** Only the first session that scans a code can confirm or deny it. */
export async function scanQr(code: string, scanner: Credential, headers: Headers): Promise<Asker> {
  authorize(scanner.kind === "session", "Only a signed-in browser can let another in.");
  const { browser, system, address } = await advance(code, (qr) => {
    refuseUnless(qr, qr.sessionId === scanner.id ? "scanned" : "waiting");
    return { state: "scanned", sessionId: scanner.id };
  });
  const isSameNetwork = networkOf(address ?? "") === networkOf(addressOf(headers));
  return { browser, system, address, isSameNetwork };
}

export async function decideOnQr(
  code: string,
  scanner: Credential,
  state: "confirmed" | "denied",
): Promise<void> {
  await advance(code, (qr) => {
    authorize(
      qr.sessionId === scanner.id,
      "Only the device that scanned this code can decide on it.",
    );
    refuseUnless(qr, "scanned");
    return { state, expiresAt: new Date(Date.now() + REDEEM_MS) };
  });
}

export async function redeemQr(code: string, secret: string, exchange: Exchange): Promise<Member> {
  authorize(constantTimeEqual(secretOf(code), secret), "secret: is not this code's");
  const { sessionId } = await advance(code, (qr) => {
    refuseUnless(qr, "confirmed");
    return { state: "used" };
  });
  const [scanner] = await db()
    .select()
    .from(authSessions)
    .where(eq(authSessions.id, sessionId ?? ""));
  const { userId, expiresAt } = found(scanner, "QR code");
  // The session that scanned the code has passed the second factor, if there is one.
  const proof = { letInBy: { expiresAt }, isProved: true };
  return found(await startSession(userId, exchange, proof), "account");
}

function statusOf({ state, expiresAt }: Pick<Qr, "state" | "expiresAt">): QrStatus {
  const hasExpired = state !== "denied" && state !== "used" && expiresAt.getTime() <= Date.now();
  return { state: hasExpired ? "expired" : state, expiresAt: expiresAt.toISOString() };
}

function refuseUnless(qr: Qr, wanted: Qr["state"]): void {
  const { state } = statusOf(qr);
  if (state === wanted) return;
  const detail = state === "expired" ? "qr_expired" : "qr_used";
  throw new Refusal("conflict", `This QR code is ${state}, and must be ${wanted}.`, { detail });
}

/** Changes a QR code under its row lock, and returns the row as it was before. */
function advance(code: string, change: (qr: Qr) => Partial<Qr>): Promise<Qr> {
  return transaction(async () => {
    const isThis = eq(qrCodes.code, code);
    const qr = found((await tx().select().from(qrCodes).where(isThis).for("update"))[0], "QR code");
    await tx().update(qrCodes).set(change(qr)).where(isThis);
    return qr;
  });
}
