import { betterAuth } from "better-auth";
import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { username } from "better-auth/plugins/username";
import { authMethods, authSessions, authUsers, authVerifications } from "@/db/schema/auth";
import { MAX_HANDLE_CHARACTERS, MAX_PASSWORD_CHARACTERS } from "@/lib/platform/limits";
import { processState, runtime } from "@/lib/platform/runtime";
import { HANDLE_PATTERN } from "./account";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** better-auth keeps passwords and sessions. Its own routes are not served: Dogear's call it. */
export const auth = processState("auth", () => {
  const { config, database, secret } = runtime();
  return betterAuth({
    baseURL: config.url,
    secret,
    database: drizzleAdapter(database, {
      provider: "pg",
      schema: {
        user: authUsers,
        session: authSessions,
        account: authMethods,
        verification: authVerifications,
      },
    }),
    // It counts UTF-16 units, of which a character may take two.
    emailAndPassword: { enabled: true, maxPasswordLength: 2 * MAX_PASSWORD_CHARACTERS },
    // A page cannot set a cookie while it renders, so a session has a fixed life.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: { cookiePrefix: "dogear", useSecureCookies: config.url.startsWith("https:") },
    logger: { disabled: true },
    telemetry: { enabled: false },
    plugins: [
      username({
        minUsernameLength: 1,
        maxUsernameLength: MAX_HANDLE_CHARACTERS,
        usernameValidator: (handle) => HANDLE_PATTERN.test(handle),
      }),
    ],
  });
});
