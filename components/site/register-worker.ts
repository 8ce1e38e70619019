/** Registers the service worker, and gives its registration. Any browser may refuse, as in a private window. */
export async function registerWorker(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    // Next finds this call, and compiles the worker that it names. The browser looks for a new version after
    // every navigation, and "all" lets its cache answer: see `server/http/serve-asset.ts`.
    return await navigator.serviceWorker.register(new URL("./worker/main.ts", import.meta.url), {
      scope: "/",
      updateViaCache: "all",
    });
  } catch {
    return undefined;
  }
}

export function registerWorkerWhenIdle(): void {
  const register = (): void => void registerWorker();
  // Safari has no `requestIdleCallback`.
  if ("requestIdleCallback" in globalThis) requestIdleCallback(register);
  else setTimeout(register, 2000);
}
