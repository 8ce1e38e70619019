import { randomBytes } from "node:crypto";
import { sql, type SQL, type SQLWrapper } from "drizzle-orm";
import { Webhook } from "standardwebhooks";
import { messageOf, rootCause } from "@/lib/platform/errors";
import { MAX_URL_CHARACTERS } from "@/lib/platform/limits";
import { readStart } from "@/lib/platform/read-start";
import { httpUrl, textUpTo } from "@/lib/platform/validation";

const TIMEOUT_MS = 5000;
const MAX_ANSWER_BYTES = 16_384;

export const hookUrlSchema = textUpTo(MAX_URL_CHARACTERS)
  .pipe(httpUrl)
  .refine(
    (url) => !URL.canParse(url) || !(new URL(url).username + new URL(url).password),
    "must not hold a password",
  );

export const newSecret = (): string => `whsec_${randomBytes(32).toString("base64")}`;

/**
 * When to try again: after 10 seconds, then twice as long each time, up to an hour. It is set before
 * the call is made, so a process that dies during one loses nothing.
 */
export const nextTry = (attempts: SQLWrapper): SQL =>
  sql`now() + least(10 * power(2, least(${attempts}, 10)), 3600) * interval '1 second'`;

export interface Hook {
  url: string;
  secret: string;
}

/** Posts a message, signed as Standard Webhooks says. Gives the answer's text, or what went wrong. */
export async function callHook(
  { url, secret }: Hook,
  id: string,
  message: object,
): Promise<{ text: string; problem?: undefined } | { problem: string }> {
  const body = JSON.stringify(message);
  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "user-agent": "Dogear",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const answer = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
    const text = String(await readStart(answer, MAX_ANSWER_BYTES));
    return answer.ok ? { text } : { problem: `HTTP ${answer.status}` };
  } catch (error) {
    return { problem: messageOf(rootCause(error)) };
  }
}
