// Signing in through OAuth 2 or OpenID Connect.
import { betterAuth, type BetterAuthOptions } from "better-auth";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { AUTH_PATH, authOptions, placeholderEmail } from "@/lib/accounts/auth";
import type { ProviderConfig } from "@/lib/platform/config/providers";
import { found, isRefusal, messageOf, Refusal, rootCause } from "@/lib/platform/errors";
import { log } from "@/lib/platform/process/log";
import { configState, runtime } from "@/lib/platform/process/runtime";
import { reportFailure, reportSuccess } from "@/lib/platform/services/reports";
import { SECOND_FACTOR_DETAIL } from "./second-factor/challenge";
import { mailOfChange } from "./security-mail";
import { passCookiesOn, type Exchange } from "./sessions";

const TIMEOUT_MS = 15_000;
/** The provider's tokens are not stored: Dogear asks who someone is, and needs nothing after that. */
const NO_TOKENS = { accessToken: null, refreshToken: null, idToken: null };

/** What better-auth logs when a provider fails. It also logs what visitors cause, such as a stale link. */
const PROVIDERS_FAULT =
  /^(Discovery |Provider "|Failed to validate auth|Unable to (get user|derive))/;

/** The paths on this site to return to. `onFailure` gets an `error` parameter. */
export interface Returns {
  onSuccess: string;
  onFailure: string;
}

const instances = configState(
  "auth.providers",
  () => new Map<string, ReturnType<typeof connect>>(),
);

/** Returns the provider's URL to send the browser to. With "link", the signed-in account gains the provider. */
export async function startAtProvider(
  id: string,
  purpose: "sign-in" | "link",
  returns: Returns,
  exchange: Exchange,
): Promise<string> {
  const { onSuccess: callbackURL, onFailure: errorCallbackURL } = returns;
  const body = { provider: id, callbackURL, errorCallbackURL, disableRedirect: true };
  const call = { body, headers: exchange.request.headers, returnHeaders: true } as const;
  const { headers, response } = await atProvider(id, async ({ api }) =>
    purpose === "link" ? api.linkSocialAccount(call) : api.signInSocial(call),
  );
  await passCookiesOn(headers, exchange);
  return found(response.url, "provider");
}

/** Handles the provider's callback, and returns where the browser goes next. */
export async function returnFromProvider(
  id: string,
  query: string,
  exchange: Exchange,
): Promise<string> {
  const url = `${runtime().config.url}${AUTH_PATH}/callback/${id}${query}`;
  const request = new Request(url, { headers: exchange.request.headers });
  const answer = await atProvider(id, ({ handler }) => handler(request)).catch((error: unknown) => {
    if (isRefusal(error) && error.code === "unavailable") return undefined;
    throw error;
  });
  const location = answer?.headers.get("location") ?? "/sign-in?error=unavailable";
  if (!/[?&]error=/.test(location)) reportSuccess({ kind: "provider", name: id });
  try {
    if (answer) await passCookiesOn(answer.headers, exchange);
  } catch (error) {
    if (!isRefusal(error) || error.detail !== SECOND_FACTOR_DETAIL) throw error;
    for (const cookie of error.cookies ?? []) exchange.responseHeaders.append("set-cookie", cookie);
    return `/sign-in/second-factor?${new URLSearchParams({ next: location })}`;
  }
  return location;
}

async function atProvider<T>(
  id: string,
  work: (auth: ReturnType<typeof connect>) => Promise<T>,
): Promise<T> {
  const { providers } = runtime().config;
  const provider = found(
    providers.find((it) => it.id === id),
    "provider",
  );
  const auth = instances().get(id) ?? connect(provider);
  instances().set(id, auth);

  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, TIMEOUT_MS, new Error("It did not answer in time"));
  });
  try {
    return await Promise.race([work(auth), timeout]);
  } catch (error) {
    // Drop the cached instance, which may hold a failed OpenID discovery of the provider.
    instances().delete(id);
    const where = provider.ISSUER
      ? ` Check that ${descriptionUrlOf(provider.ISSUER)} answers.`
      : "";
    reportFailure({ kind: "provider", name: id }, `${messageOf(error)}.${where}`);
    throw new Refusal("unavailable", `${provider.name} cannot be reached.`, {
      detail: "provider_down",
    });
  } finally {
    clearTimeout(timer);
  }
}

function connect(provider: ProviderConfig): ReturnType<typeof betterAuth> {
  const options: BetterAuthOptions = {
    ...authOptions(),
    ...(provider.preset ? presetOptions(provider) : genericOptions(provider)),
    onAPIError: { errorURL: "/sign-in" },
    // Pass on better-auth's errors, which are an operator's only clue to a wrong setting.
    logger: {
      level: "error",
      log(_level, message, ...details: unknown[]) {
        const problem = `${message} ${causeOf(details)}`.trim();
        // `invalid_grant` means that the visitor's code is wrong or has been used.
        if (PROVIDERS_FAULT.test(problem) && !problem.includes("invalid_grant"))
          reportFailure({ kind: "provider", name: provider.id }, problem);
        else log.warn(`${provider.id}: ${problem}`);
      },
    },
    account: {
      updateAccountOnSignIn: false,
      // A matching e-mail address never links accounts. Only a signed-in member can link a provider.
      accountLinking: {
        disableImplicitLinking: true,
        allowDifferentEmails: true,
        trustedProviders: [provider.id],
      },
    },
    databaseHooks: {
      account: {
        create: {
          before: () => Promise.resolve({ data: NO_TOKENS }),
          after: ({ userId }) => mailOfChange(userId, "provider_linked"),
        },
        update: { before: () => Promise.resolve({ data: NO_TOKENS }) },
      },
    },
  };
  return betterAuth(options);
}

/** An address that the provider has not verified is dropped, before it is compared with anyone's. */
function emailIf(isVerified: unknown, email: unknown): { email: string; emailVerified?: false } {
  return isVerified === true && typeof email === "string" && email !== ""
    ? { email }
    : { email: placeholderEmail(), emailVerified: false };
}

function presetOptions({
  preset,
  CLIENT_ID,
  CLIENT_SECRET,
  SCOPES,
}: ProviderConfig): BetterAuthOptions {
  const client = { clientId: CLIENT_ID, clientSecret: CLIENT_SECRET, scope: SCOPES?.split(/\s+/) };
  if (preset === "wechat") return { socialProviders: { wechat: client } };
  if (preset === "google") {
    const google = { ...client, disableIdTokenSignIn: true };
    return {
      socialProviders: {
        google: { ...google, mapProfileToUser: (it) => emailIf(it.email_verified, it.email) },
      },
    };
  }
  // GitHub's profile does not say whether its address is verified, so none is asked for or taken.
  const github = { ...client, disableDefaultScope: true };
  return { socialProviders: { github: { ...github, mapProfileToUser: () => emailIf(false, "") } } };
}

/** The parts of better-auth's log details that cannot hold a secret. */
function causeOf(details: unknown[]): string {
  const { status, error, code } = Object(rootCause(details[0])) as Record<string, unknown>;
  return [status, error, code]
    .filter((it) => typeof it === "string" || typeof it === "number")
    .join(" ");
}

function genericOptions(provider: ProviderConfig): BetterAuthOptions {
  const { ISSUER, USER_ID_FIELD = "id", SCOPES = ISSUER ? "openid profile email" : "" } = provider;
  const config: Parameters<typeof genericOAuth>[0]["config"][number] = {
    providerId: provider.id,
    clientId: provider.CLIENT_ID,
    clientSecret: provider.CLIENT_SECRET,
    authentication: provider.AUTHENTICATION,
    scopes: SCOPES.split(/\s+/).filter(Boolean),
    authorizationUrl: provider.AUTHORIZE_URL,
    tokenUrl: provider.TOKEN_URL,
    userInfoUrl: provider.USER_URL,
    mapProfileToUser: (profile) => emailIf(profile.emailVerified, profile.email),
  };
  if (ISSUER) {
    config.discoveryUrl = descriptionUrlOf(ISSUER);
    config.requireIdTokenVerification = true;
  } else {
    config.accountSubject = ({ profile }) => {
      const subject = (profile as Record<string, unknown>)[USER_ID_FIELD];
      return typeof subject === "string" || Number.isSafeInteger(subject) ? String(subject) : "";
    };
  }
  return { plugins: [genericOAuth({ config: [config] })] };
}

function descriptionUrlOf(issuer: string): string {
  return `${issuer.replace(/\/+$/, "")}/.well-known/openid-configuration`;
}
