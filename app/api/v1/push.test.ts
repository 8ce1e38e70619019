import { once } from "node:events";
import { createServer } from "node:net";
import { sql } from "drizzle-orm";
import { importJWK, jwtVerify } from "jose";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { sendPush } from "@/lib/delivery/push/send-push";
import { vapidKeys } from "@/lib/delivery/push/vapid";
import { MAX_PUSH_DEVICES } from "@/lib/platform/limits";
import { rows } from "@/lib/platform/postgres/database";
import { actAs } from "@/test/api";
import { times, uniqueName } from "@/test/content";
import { age, deviceOf, newDevice } from "@/test/device";
import { newPerson } from "@/test/home";
import { newKeys, startPushService } from "@/test/push-service";
import { followService } from "@/test/services";
import { configure, runJobs, runLocalJobs, setUpSite } from "@/test/site";
import { ageJobs } from "@/test/slow-jobs";

const service = await startPushService();
afterAll(service.stop);
setUpSite({ redis: false, settings: () => ({ DOGEAR_WEB_PUSH_ORIGINS: service.url }) });

let admin, ada, bo;
beforeAll(async () => void (admin = await actAs("root", "admin")));
beforeEach(async () => {
  await rows(sql`delete from push_subscriptions`);
  [ada, bo] = [await newPerson(), await newPerson()];
});

async function subscribe(device) {
  const browser = service.newBrowser();
  await device.send("PUT", "/me/push", browser.subscription);
  const pushes = () => browser.received.map(({ payload }) => payload);
  return Object.assign(browser, device, { pushes });
}
const phoneOf = async (person, headers) => subscribe(await deviceOf(person, headers));
const subscriptionOf = async (device) => (await device.get("/me/push")).subscription;
const countSubscriptions = async () => (await rows(sql`select from push_subscriptions`)).length;
const mention = (person) => bo.post({ body: `Hello @${person.handle}` });

async function wait(interval = "5 seconds") {
  await runLocalJobs();
  await ageJobs(sendPush, interval);
  await age("push_subscriptions", "paused_until", interval);
  await runJobs();
}

async function startTalk(...people) {
  const handles = people.map(({ handle }) => handle);
  const { id } = (await bo.send("POST", "/conversations", { handles })).conversation;
  const path = `/conversations/${id}`;
  const say = async (who, body) => (await who.send("POST", `${path}/messages`, { body })).message;
  return { id, path, say };
}

test("processes that need the site's keys at the same moment get the same ones", async () => {
  await rows(sql`delete from settings where name = 'vapid'`);
  const made = await Promise.all(times(4, vapidKeys));
  expect(new Set(made.map(({ privateKey }) => privateKey)).size).toBe(1);
  expect(await ada.get("/me/push")).toEqual({ publicKey: made[0].publicKey, subscription: null });
});

test("each device gets a notification in its own language, encrypted for it and signed by the site", async () => {
  const [phone, tablet] = [await phoneOf(ada), await phoneOf(ada, { "accept-language": "zh" })];
  const id = await bo.post({ parentId: await ada.post({}), body: "Tea & **cake**" });
  await wait();
  expect([phone.pushes(), tablet.pushes()]).toMatchObject([
    [{ title: `@${bo.handle} commented on your post`, body: "Tea & cake", path: `/p/${id}` }],
    [{ title: `@${bo.handle} 评论了你的帖子`, lang: "zh-CN" }],
  ]);

  const { authorization, ttl } = phone.received[0].headers;
  const [, token, key] = /^vapid t=(.+), k=(.+)$/.exec(authorization);
  expect([key, ttl]).toEqual([(await phone.get("/me/push")).publicKey, "86400"]);
  const [x, y] = [1, 33].map((at) =>
    Buffer.from(key, "base64url").toString("base64url", at, at + 32),
  );
  const publicKey = await importJWK({ kty: "EC", crv: "P-256", x, y }, "ES256");
  await jwtVerify(token, publicKey, { audience: service.url, requiredClaims: ["sub", "exp"] });
});

test("a notification that grows is pushed again only after five minutes, in place of the first", async () => {
  const phone = await phoneOf(ada);
  for (const fan of [bo, await newPerson(), await newPerson()]) {
    await fan.relate("PUT", "follow", ada);
    await wait();
  }
  expect(phone.pushes()).toMatchObject([{ path: `/u/${ada.handle}/followers` }]);
  await wait("5 minutes");
  const [{ tag }, ...later] = phone.pushes();
  expect(later).toMatchObject([{ tag, title: expect.stringContaining("(3)"), renotify: false }]);
});

test("a moderator's long reason is cut to fit, and leads to the post's history", async () => {
  const [phone, id] = [await phoneOf(ada), await ada.post({})];
  await admin.send("POST", `/posts/${id}/take-down`, { reason: `<b>${"😀".repeat(990)}` });
  await wait();
  expect(phone.pushes()).toMatchObject([
    { body: `<b>${"😀".repeat(157)}…`, path: `/p/${id}/history` },
  ]);
});

test.for([
  ["read", () => ada.send("PUT", "/me/notifications/read", { upTo: new Date() })],
  ["deleted", (id) => bo.remove(id)],
  ["muted", () => ada.relate("PUT", "mute", bo)],
  ["blocked by its author", () => bo.relate("PUT", "block", ada)],
  ["turned off", () => ada.send("PUT", "/me/notifications/choices", { off: ["mention"] })],
  ["a day old", () => age("notifications", "updated_at", "25 hours")],
  ["left in an expired session", () => age("auth_sessions", "expires_at", "31 days")],
  ["restored at another address", () => configure({ url: "https://copy.example" })],
])("a mention that is %s while its push waits is not pushed", async ([, change]) => {
  const [phone, id] = [await phoneOf(ada), await mention(ada)];
  await runLocalJobs();
  await change(id);
  await wait();
  expect(phone.pushes()).toEqual([]);
});

test("a burst of messages is one push, for those who have neither read nor muted them", async () => {
  const [cy, di] = [await newPerson(), await newPerson()];
  const [phone, ...others] = await Promise.all([ada, bo, cy, di].map((it) => phoneOf(it)));
  await cy.relate("PUT", "mute", bo);
  const talk = await startTalk(ada, cy, di);
  await talk.say(bo, "Tea?");
  const { id } = await talk.say(bo, "At four");
  await runLocalJobs();
  await di.send("PUT", `${talk.path}/read`, { messageId: id });
  await wait();
  await wait();
  expect(phone.pushes()).toMatchObject([
    { title: `@${bo.handle} sent you a message`, body: "At four", path: `/messages/${talk.id}` },
  ]);
  expect(others.flatMap((it) => it.pushes())).toEqual([]);

  await talk.say(bo, "After you left");
  await runLocalJobs();
  await ada.send("DELETE", talk.path);
  await wait();
  expect(phone.pushes()).toHaveLength(1);
});

test.for([
  ["unsubscribing", (phone) => phone.send("DELETE", "/me/push")],
  ["signing out", (phone) => phone.send("POST", "/auth/sign-out")],
  ["revoking its session", () => ada.send("DELETE", "/me/devices")],
  ["deleting the account", () => admin.send("DELETE", `/users/${ada.handle}`)],
  ["a 404", (phone) => (phone.answer.status = 404)],
  ["a 410", (phone) => (phone.answer.status = 410)],
])("a subscription ends with %s", async ([, end]) => {
  const phone = await phoneOf(ada);
  await mention(ada);
  await runLocalJobs();
  await end(phone);
  await wait();
  expect(await countSubscriptions()).toBe(0);
  expect(phone.received).toHaveLength(phone.answer.status === 201 ? 0 : 1);
});

test("a browser keeps its subscription when it signs in again, but not as someone else", async () => {
  const [device, own] = [newDevice(), { handle: uniqueName("own"), password: "a long password" }];
  await device.send("POST", "/auth/sign-up", own);
  const { endpoint } = (await subscribe(device)).subscription;
  await device.send("POST", "/auth/sign-in", own);
  expect(await subscriptionOf(device)).toEqual({ endpoint, locale: "en" });
  await device.send("POST", "/auth/sign-up", { ...own, handle: uniqueName("other") });
  expect(await countSubscriptions()).toBe(0);
});

test("a subscription moves to another member only with its secret, and is in no export", async () => {
  const [phone, device] = [await phoneOf(ada), await deviceOf(bo)];
  expect(await phone.get("/me/export")).not.toContain(service.url);
  await device.send("PUT", "/me/push", { ...phone.subscription, keys: newKeys().keys });
  expect(await countSubscriptions()).toBe(2);
  await device.send("PUT", "/me/push", phone.subscription);
  expect([await subscriptionOf(phone), await countSubscriptions()]).toEqual([null, 1]);
});

test("a member has at most ten subscriptions, however many ask at once", async () => {
  const devices = [await deviceOf(ada)];
  devices.push(...(await Promise.all(times(MAX_PUSH_DEVICES, () => deviceOf(ada)))));
  const put = (device) =>
    device.call("PUT", "/me/push", { body: service.newBrowser().subscription });
  const statuses = (await Promise.all(devices.map(put))).map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([...times(MAX_PUSH_DEVICES, () => 204), 409]);
  expect((await put(devices[statuses.indexOf(204)])).status).toBe(204);
  expect((await put(bo)).status).toBe(403);
});

test("a service that fails is shown to the admin, left alone for as long as it asks, and tried again", async () => {
  const [told, phone] = [await followService(admin, "push"), await phoneOf(ada)];
  phone.answer = { status: 429, headers: { "retry-after": "600" } };
  await mention(ada);
  await wait();
  expect(await told.shown()).toMatchObject([
    { name: "other", cause: "HTTP 429", recoveredAt: null },
  ]);

  phone.answer = { status: 201 };
  await mention(ada);
  await wait("5 minutes");
  expect(phone.received).toHaveLength(1);
  await wait("6 minutes");
  expect(phone.received).toHaveLength(3);
  expect(await told.shown()).toMatchObject([{ recoveredAt: expect.any(String) }]);
});

test("a redirect is not followed", async () => {
  const [phone, other] = [await phoneOf(ada), service.newBrowser()];
  phone.answer = { status: 307, headers: { location: other.subscription.endpoint } };
  await mention(ada);
  await wait();
  expect([phone.received.length, other.received.length]).toEqual([1, 0]);
});

test("by default, an endpoint without TLS or at a loopback address is refused, as are bad keys", async () => {
  const [device, { subscription }] = [await deviceOf(ada), service.newBrowser()];
  const put = async (changes) =>
    (await device.call("PUT", "/me/push", { body: { ...subscription, ...changes } })).status;
  const { keys } = subscription;
  expect(await put({ keys: { ...keys, p256dh: `BA${"A".repeat(85)}` } })).toBe(400);
  expect(await put({ keys: { ...keys, auth: "short" } })).toBe(400);
  expect(await put({ endpoint: service.url.replace("//", "//name:secret@") })).toBe(400);
  expect(await put({ keys: { ...keys, auth: `${keys.auth}==` }, expirationTime: null })).toBe(204);

  configure({ webPushOrigins: [] });
  const { port } = new URL(service.url);
  const hosts = ["127.0.0.1", "2130706433", "[::ffff:127.0.0.1]"];
  for (const endpoint of [service.url, "nonsense", ...hosts.map((it) => `https://${it}:${port}/`)])
    expect(await put({ endpoint }), endpoint).toBe(400);
});

test("by default, nothing connects to a name that resolves to loopback", async () => {
  let connections = 0;
  const listener = createServer((socket) => ++connections && socket.destroy());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => listener.close());
  const told = await followService(admin, "push");
  const endpoint = `https://localhost:${listener.address().port}/`;
  await (await deviceOf(ada)).send("PUT", "/me/push", { endpoint, keys: newKeys().keys });
  await mention(ada);
  await wait();
  expect(connections).toBe(0);
  expect(await told.shown()).toMatchObject([{ cause: expect.stringMatching(/private IP/) }]);
});

test("an origin that the operator no longer trusts is no longer called", async () => {
  const phone = await phoneOf(ada);
  configure({ webPushOrigins: [] });
  await mention(ada);
  await wait();
  expect(phone.received).toEqual([]);
});
