import { makeProfile, makeThread, minute, times } from "@/test/content";
import { expect, test } from "./fixtures";
import { openLive } from "./kit/live";

const isPoll = (url) => url.searchParams.has("since");

test("edits, deletions and comments show without a reload, and do not move the text being read", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 0);
  const ids = [];
  for (let n = 0; n < 30; n++) ids.push(await admin.post({ threadId: thread.id }));
  await openLive(page, reader, `/t/${thread.id}`);
  await reader.scrollTo(ids[15]);
  const [reading, below] = await reader.onScreen();

  await admin.call("PATCH", `/posts/${ids[1]}`, {
    body: { body: "Much\n\nlonger\n\nthan\n\nbefore" },
  });
  await admin.remove(ids[2]);
  await admin.post({ parentId: below.id, body: "A remark" });
  await expect(reader.article(ids[1])).toContainText("longer");
  await expect(reader.article(ids[2])).toHaveText("This post was deleted.");
  await expect(reader.article(below.id)).toContainText("A remark");
  await reader.expectAt(reading);
});

test("a change between the sending of a page and its subscription is shown", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 5);
  let connect;
  const removed = new Promise((resolve) => (connect = resolve));
  await page.routeWebSocket(/\/ws/, (socket) => removed.then(() => socket.connectToServer()));
  await reader.open(`/t/${thread.id}`);
  await admin.remove(thread.ids[2]);
  connect();
  await expect(reader.article(thread.ids[2])).toHaveAttribute("data-state", "gone");
});

test("at the very end of a thread replies append by themselves, and a backdated one is listed with a link", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 41);
  await openLive(page, reader, `/t/${thread.id}?page=last`);

  const [reply] = await thread.add([undefined]);
  await expect(reader.article(reply)).toBeInViewport();
  await expect(page.getByRole("region", { name: "Just arrived" })).toBeHidden();

  const [late] = await thread.add([minute(0.5)]);
  await page.locator(`[data-arrival="${late}"] a`).click();
  await expect(reader.article(late)).toBeInViewport();
});

test("a reply that starts a new page is offered by the pager", async ({ page, admin, reader }) => {
  const thread = await makeThread(admin, 39);
  await openLive(page, reader, `/t/${thread.id}`);
  const [reply] = await thread.add([undefined]);

  await expect(page.getByRole("button", { name: "1 new post" })).toBeVisible();
  await reader.pager.getByRole("link", { name: "New page 3" }).click();
  await expect(reader.article(reply)).toBeInViewport();
});

test("with the socket cut while 500 posts are made, all 500 are offered once", async ({
  page,
  admin,
  reader,
}) => {
  const profile = await makeProfile(admin, 60);
  const line = { isCut: false, sockets: [] };
  await page.routeWebSocket("/ws", (socket) => {
    if (line.isCut) return socket.close();
    socket.connectToServer();
    line.sockets.push(socket);
  });
  await page.route(isPoll, (route) => (line.isCut ? route.abort() : route.continue()));
  await reader.open(`/u/${profile.handle}?page=2`);
  await expect.poll(() => line.sockets.length).toBe(1);

  line.isCut = true;
  await line.sockets[0].close();
  const made = await profile.add(times(500, (n) => (n % 5 ? minute(100) : minute(n / 10))));
  await admin.remove(profile.ids[21]);
  line.isCut = false;

  await expect.poll(() => line.sockets.length).toBe(2);
  await expect(reader.article(profile.ids[21])).toHaveText("This post was deleted.");
  expect((await reader.takeArrivals(500)).toSorted()).toEqual(made.toSorted());
  await reader.expectNoArrivals();
});

test("with no socket at all, polling finds the new posts", async ({ page, admin, reader }) => {
  const profile = await makeProfile(admin, 5);
  await page.routeWebSocket("/ws", (socket) => socket.close());
  await reader.open(`/u/${profile.handle}`);
  await profile.add([undefined]);
  await expect(page.getByRole("button", { name: "1 new post" })).toBeVisible();
});

test("offline, the page says so, and goes on by itself once the network is back", async ({
  page,
  context,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 59);
  await reader.open(`/t/${thread.id}`);
  await context.setOffline(true);
  await expect(page.getByRole("status")).toContainText("You are offline");
  const loaded = await reader.articles.count();
  await reader.scrollBy(100_000);

  await context.setOffline(false);
  await expect(reader.article(thread.ids[loaded])).toBeAttached();
});

test("a reader who scrolls away while replies are being appended is not thrown back", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 42);
  await openLive(page, reader, `/t/${thread.id}?page=last`);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/around=/, (route) => released.then(() => route.continue()));

  const isAppending = page.waitForRequest(/around=/);
  await thread.add([undefined]);
  await isAppending;
  await reader.scrollBy(-1000);
  const [reading] = await reader.onScreen();
  release();

  await expect(reader.articles.first()).toHaveAttribute("aria-setsize", "44");
  await reader.expectAt(reading);
});

test("a composer that was opened offline can send once the network is back", async ({
  page,
  context,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 1);
  await reader.open(`/t/${thread.id}`);
  await context.setOffline(true);
  await page.getByRole("button", { name: "Reply" }).click();
  await page.keyboard.type("From a tunnel");
  await expect(page.getByRole("alert").filter({ hasText: "cannot be reached" })).toBeVisible();

  await context.setOffline(false);
  await page.getByLabel("Your reply").press("Control+Enter");
  await expect(reader.articles.last()).toContainText("From a tunnel");
});
