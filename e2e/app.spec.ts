// The site as an app. These are the only tests in Chromium that let the service worker run.
import { newKeys } from "@/test/push-service";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";

test.use({ serviceWorkers: "allow" });

const workerIsActive = (page) =>
  expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).active.state))
    .toBe("activated");

test("the manifest names the site, and its icons have the sizes that it states", async ({
  request,
  admin,
}) => {
  const { name, display, icons } = await (await request.get("/manifest.webmanifest")).json();
  expect([name, display]).toEqual([(await admin.get("/site")).site.name, "standalone"]);
  for (const { src, sizes } of [...icons, { src: "/icons/apple-touch.png", sizes: "180x180" }]) {
    const png = await (await request.get(src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test("only a navigation that fails gets the offline page, and nothing else is stored", async ({
  page,
  context,
  baseURL,
}) => {
  await page.goto("/latest");
  await workerIsActive(page);
  const script = await page.request.get(context.serviceWorkers()[0].url());
  expect(script.headers()["cache-control"]).toContain("max-age=3600");
  const missing = await page.goto("/no-such-page");
  expect([missing.status(), missing.fromServiceWorker()]).toEqual([404, true]);

  await context.setOffline(true);
  await page.goto("/forums");
  await expect(page.getByRole("heading")).toHaveText("You're offline");
  await expectAccessible(page);
  const choices = Object.entries({ locale: "zh-CN", theme: "dark" });
  await context.addCookies(choices.map(([name, value]) => ({ name, value, url: baseURL })));
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page).toHaveTitle("你已离线");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");

  await context.setOffline(false);
  await expect(page.getByRole("navigation").first()).toBeVisible();
  await expect(page).toHaveURL("/forums");
  const stored = await page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
  });
  expect(stored).toEqual([`${baseURL}/offline`]);
});

test("the offline page gives way once the site answers, though the browser announces nothing", async ({
  page,
  context,
}) => {
  await page.addInitScript(() =>
    addEventListener("online", (event) => event.stopImmediatePropagation()),
  );
  await page.goto("/latest");
  await workerIsActive(page);
  await context.setOffline(true);
  await page.goto("/forums");
  await expect(page.getByRole("heading")).toHaveText("You're offline");

  await context.setOffline(false);
  await expect(page.getByRole("navigation").first()).toBeVisible();
});

/** A headless browser has no push service, and no place to show a notification. */
function pretendPushService(subscription) {
  let own = null;
  const unsubscribe = () => void (own = null);
  PushManager.prototype.getSubscription = async () => own;
  PushManager.prototype.subscribe = async () =>
    (own = { ...subscription, toJSON: () => subscription, unsubscribe });
  Object.defineProperty(Notification, "permission", { value: "granted" });
  Notification.requestPermission = async () => "granted";
}

test("a member turns pushes on and off, and the worker shows a push and opens its page", async ({
  page,
  context,
  baseURL,
  member,
}) => {
  const endpoint = `https://push.invalid/${member}`;
  await page.addInitScript(pretendPushService, { endpoint, keys: newKeys().keys });
  const saved = async () => (await (await page.request.get("/api/v1/me/push")).json()).subscription;
  await page.goto("/settings");
  const toggle = page.getByRole("switch", { name: "Push to this device" });
  await toggle.click();
  await expect(toggle).toBeChecked();
  expect(await saved()).toMatchObject({ endpoint });

  const [worker] = context.serviceWorkers();
  await worker.evaluate(() => {
    self.registration.showNotification = async (title, { body, data }) =>
      void (self.shown = { title, body, data });
    self.clients.openWindow = async (path) => void (self.opened = path);
  });
  const devtools = await context.newCDPSession(page);
  const listed = new Promise((resolve) =>
    devtools.once("ServiceWorker.workerRegistrationUpdated", resolve),
  );
  await devtools.send("ServiceWorker.enable");
  const [{ registrationId }] = (await listed).registrations;
  const data = JSON.stringify({ title: "Hello", body: "Tea?", path: "/messages/1" });
  await devtools.send("ServiceWorker.deliverPushMessage", {
    origin: baseURL,
    registrationId,
    data,
  });
  await expect
    .poll(() => worker.evaluate(() => self.shown))
    .toMatchObject({ title: "Hello", body: "Tea?" });
  await worker.evaluate(() => {
    const click = { notification: { ...self.shown, close() {} }, waitUntil() {} };
    self.dispatchEvent(Object.assign(new Event("notificationclick"), click));
  });
  await expect.poll(() => worker.evaluate(() => self.opened)).toBe("/messages/1");

  await toggle.click();
  await expect(toggle).not.toBeChecked();
  expect(await saved()).toBeNull();
});
