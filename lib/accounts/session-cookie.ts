import { getCookies, parseCookies } from "better-auth/cookies";
import { constantTimeEqual, makeSignature } from "better-auth/crypto";
import { processState, runtime } from "@/lib/platform/runtime";
import { cookieOptions } from "./auth";

export const sessionCookieName = processState(
  "session-cookie",
  () => getCookies({ advanced: cookieOptions() }).sessionToken.name,
);

/** The token in a request's cookie, if this site signed it. */
export async function sessionTokenOf(headers: Headers): Promise<string | undefined> {
  const signed = parseCookies(headers.get("cookie") ?? "").get(sessionCookieName());
  const [token, signature] = signed?.split(".") ?? [];
  if (!token || !signature) return undefined;
  const expected = await makeSignature(token, runtime().secret);
  return constantTimeEqual(expected, signature) ? token : undefined;
}
