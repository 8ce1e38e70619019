import { randomBytes } from "node:crypto";
import { betterAuth, type Auth, type BetterAuthOptions } from "better-auth";
import { isAPIError } from "better-auth/api";
import { generateRandomString } from "better-auth/crypto";
import { twoFactor } from "better-auth/plugins/two-factor";
import { authOptions } from "@/lib/accounts/auth";
import { Refusal } from "@/lib/platform/errors";
import { RECOVERY_CODES } from "@/lib/platform/limits";
import { setting } from "@/lib/platform/postgres/settings";
import { configState } from "@/lib/platform/process/runtime";

const LOCK_SECONDS = 15 * 60;

/** Encrypts apps' secrets and recovery codes. It is not the site's secret, so that a new secret locks nobody out. */
const storedKey = setting<{ key: string }>("second-factor-key");

type Plugin = ReturnType<typeof twoFactor>;
type Api = Auth<{ plugins: [Plugin] }>["api"];

const opened = configState("auth.second-factor", (): { api?: Api } => ({}));

/** better-auth's two-factor plugin. */
export async function secondFactorApi(): Promise<Api> {
  const memory = opened();
  memory.api ??= connect((await storedKey.keep({ key: randomBytes(32).toString("hex") })).key);
  return memory.api;
}

function connect(key: string): Api {
  const options: BetterAuthOptions = {
    ...authOptions(),
    // The plugin asks for the password before a change. Dogear's routes ask for a recent sign-in instead,
    // which also works without a password. This instance signs nobody in by password.
    emailAndPassword: { enabled: false, password: { verify: () => Promise.resolve(true) } },
    // `passCookiesOn` ends a session that is replaced, and first moves its push subscription.
    databaseHooks: { session: { delete: { before: () => Promise.resolve(false) } } },
  };
  const plugin = twoFactor({
    allowPasswordless: true,
    accountLockout: { maxFailedAttempts: 10, durationSeconds: LOCK_SECONDS },
    backupCodeOptions: { customBackupCodesGenerate: newRecoveryCodes },
  });
  const ownKey = { id: "dogear", init: () => ({ context: { secretConfig: key } }) };
  return betterAuth({ ...options, plugins: [plugin, ownKey] }).api;
}

/** What the plugin is given where it asks for a password. */
export const NO_PASSWORD = { password: "unchecked" };

/** In one case, so that a code can be copied from paper. */
function newRecoveryCodes(): string[] {
  const half = (): string => generateRandomString(5, "a-z");
  return Array.from({ length: RECOVERY_CODES }, () => `${half()}-${half()}`);
}

export const wrongCode = (): Refusal =>
  new Refusal("unauthenticated", "This code is wrong, or has been used.", { detail: "code_wrong" });

export const noChallenge = (): Refusal =>
  new Refusal("unauthenticated", "This sign-in has lapsed. Start again.", {
    detail: "sign_in_lapsed",
  });

/** Turns the plugin's errors into refusals. */
export function refuseCode(error: unknown): never {
  if (!isAPIError(error) || error.statusCode >= 500) throw error;
  switch (error.body?.code) {
    case "ACCOUNT_TEMPORARILY_LOCKED":
      throw new Refusal("rate_limited", `Too many wrong codes. Wait ${LOCK_SECONDS} s.`, {
        retryAfter: LOCK_SECONDS,
      });
    case "INVALID_TWO_FACTOR_COOKIE":
    case "TOO_MANY_ATTEMPTS_REQUEST_NEW_CODE":
      throw noChallenge();
    default:
      throw wrongCode();
  }
}
