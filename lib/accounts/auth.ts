// better-auth keeps passwords, sessions and codes. Its own routes are not served: Dogear's call it.
// Each way to sign in has an instance of its own, so a provider that is down holds up no other.
import { randomUUID } from "node:crypto";
import type { BetterAuthOptions } from "better-auth";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import {
  authMethods,
  authPasskeys,
  authSecondFactors,
  authSessions,
  authUsers,
  authVerifications,
} from "@/db/schema/auth";
import { SESSION_DAYS } from "@/lib/platform/limits";
import { runtime } from "@/lib/platform/process/runtime";
import { ADDRESS_HEADER } from "@/lib/platform/requests/address";

export const AUTH_PATH = "/api/v1/auth";

/** better-auth demands an e-mail address, and Dogear does not. */
export const placeholderEmail = (): string => `${randomUUID()}@accounts.invalid`;

export const cookieOptions = (): BetterAuthOptions["advanced"] => ({
  cookiePrefix: "dogear",
  useSecureCookies: runtime().config.url.startsWith("https:"),
});

type SharedOption =
  | "baseURL"
  | "basePath"
  | "secret"
  | "database"
  | "session"
  | "verification"
  | "advanced"
  | "rateLimit"
  | "logger"
  | "telemetry";

export function authOptions(): Pick<BetterAuthOptions, SharedOption> {
  const { config, database, secret } = runtime();
  return {
    baseURL: config.url,
    basePath: AUTH_PATH,
    secret,
    database: drizzleAdapter(database, {
      provider: "pg",
      schema: {
        user: authUsers,
        session: authSessions,
        account: authMethods,
        verification: authVerifications,
        passkey: authPasskeys,
        twoFactor: authSecondFactors,
      },
    }),
    // A page cannot set a cookie while it renders, so a session has a fixed life.
    session: { expiresIn: SESSION_DAYS * 24 * 60 * 60, disableSessionRefresh: true },
    // An expired code is kept for a while, so that it can be told from a wrong one.
    verification: { disableCleanup: true },
    advanced: {
      ...cookieOptions(),
      ipAddress: { ipAddressHeaders: [ADDRESS_HEADER], ipv6Subnet: 128 },
    },
    rateLimit: { enabled: false },
    logger: { disabled: true },
    telemetry: { enabled: false },
  };
}
