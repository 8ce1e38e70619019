// Web Push on this device: the browser's subscription, and the site's record of it.
import type { PushState } from "@/lib/delivery/push/subscriptions";
import { api } from "../../platform/api/client";
import { registerWorker } from "../../site/register-worker";

export type PushStatus = "on" | "off" | "denied" | "notInstalled" | "unsupported";

export interface PushDevice {
  status: PushStatus;
  /** Only where the member can turn pushes on or off. */
  setUp?: { manager: PushManager; publicKey: string };
}

/** If the browser's subscription or the member's language has changed, this also tells the site. */
export async function readDevice(locale: string): Promise<PushDevice> {
  if (!("PushManager" in window && "Notification" in window))
    return { status: needsInstalling() ? "notInstalled" : "unsupported" };
  if (Notification.permission === "denied") return { status: "denied" };
  if (!(await registerWorker())) return { status: "unsupported" };

  const { pushManager: manager } = await navigator.serviceWorker.ready;
  const { publicKey, subscription: known } = await api<PushState>("GET", "/me/push");
  const setUp = { manager, publicKey };
  const own = await manager.getSubscription();
  if (!known || !own) return { status: "off", setUp };
  if (known.endpoint !== own.endpoint || known.locale !== locale) await save(own);
  return { status: "on", setUp };
}

/** On an iPhone or an iPad, only an app on the Home Screen gets pushes. An iPad calls itself a Mac. */
function needsInstalling(): boolean {
  const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isIos && isSecureContext && !matchMedia("(display-mode: standalone)").matches;
}

/** `permission` must have been asked for during the click itself, or Safari refuses it. */
export async function turnOn(
  { manager, publicKey }: NonNullable<PushDevice["setUp"]>,
  permission: Promise<NotificationPermission>,
): Promise<void> {
  if ((await permission) !== "granted") return;
  // One that is left from an earlier session may have expired, or be for another key.
  await (await manager.getSubscription())?.unsubscribe();
  await save(await manager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey }));
}

export async function turnOff({ manager }: NonNullable<PushDevice["setUp"]>): Promise<void> {
  await api("DELETE", "/me/push");
  await (await manager.getSubscription())?.unsubscribe();
}

const save = (subscription: PushSubscription): Promise<void> =>
  api("PUT", "/me/push", { body: subscription.toJSON() });
