import type { PushPayload } from "@/lib/delivery/push/payload";

declare const self: ServiceWorkerGlobalScope;

const ROUTE = "/api/v1/me/push";

/** Every push must be shown, even if the site is open. Safari ends a subscription whose pushes are not. */
export function showPush({ data }: PushEvent): Promise<void> {
  const { title, path, ...options } = data?.json() as PushPayload;
  return self.registration.showNotification(title, {
    ...options,
    data: path,
    icon: "/icons/site/192.png",
    badge: "/icons/badge.png",
  });
}

/** It never takes over a window that shows another page, because the reader would lose their place there. */
export async function openPage({ notification }: NotificationEvent): Promise<void> {
  notification.close();
  const path = notification.data as string;
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : self.clients.openWindow(path));
}

/** The push service has ended the subscription. If this session still wants pushes, it makes another. */
export async function renewSubscription(): Promise<void> {
  const state = (await (await fetch(ROUTE)).json()) as { publicKey: string; subscription?: object };
  if (!state.subscription) return;
  const renewed = await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: state.publicKey,
  });
  const headers = { "content-type": "application/json" };
  await fetch(ROUTE, { method: "PUT", headers, body: JSON.stringify(renewed) });
}
