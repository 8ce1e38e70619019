import { browserSupportsWebAuthn } from "@simplewebauthn/browser";
import { Refusal } from "@/lib/platform/errors";
import { useHydrated } from "../platform/ui/use-hydrated";

/** True until the browser has been asked, so that nothing moves in a browser that has passkeys. */
export function useHasPasskeys(): boolean {
  return !useHydrated() || browserSupportsWebAuthn();
}

/** Explains why the browser's own dialog gave no passkey. */
export function refuseDialog(error: Error): never {
  const detail = error.name === "InvalidStateError" ? "passkey_known" : "passkey_cancelled";
  throw new Refusal("invalid_request", error.message, { detail });
}
