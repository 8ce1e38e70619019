// The service worker. It shows the offline page and pushes, and stores nothing but that page.
import { answerNavigation, keepOfflinePage } from "./offline";
import { openPage, renewSubscription, showPush } from "./push";

declare const self: ServiceWorkerGlobalScope;

interface InstallEvent extends ExtendableEvent {
  addRoutes?(rules: object): Promise<void>;
}

/** Where a browser supports it, anything but a navigation goes to the network without waking the worker. */
const BYPASS = {
  condition: { or: ["cors", "no-cors", "same-origin"].map((requestMode) => ({ requestMode })) },
  source: "network",
};

self.addEventListener("install", (event: InstallEvent) => {
  const routing = event.addRoutes?.(BYPASS).catch(() => undefined);
  event.waitUntil(Promise.all([routing, keepOfflinePage(), self.skipWaiting()]));
});

// It does not claim the open pages, because that would evict them from the back/forward cache.
self.addEventListener("activate", (event) => {
  if ("navigationPreload" in self.registration)
    event.waitUntil(self.registration.navigationPreload.enable());
});

// Every GET navigation must be answered here. Otherwise the browser would send it again after the preload,
// and a sign-in provider's callback works only once.
self.addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(answerNavigation(event));
});

self.addEventListener("push", (event) => event.waitUntil(showPush(event)));
self.addEventListener("notificationclick", (event) => event.waitUntil(openPage(event)));
self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));
