import { makeThread } from "@/test/content";
import { expect, test } from "./fixtures";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

test("on a slow network, nothing is put above the reader until the finger has lifted", async ({
  page,
  context,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 299);
  await reader.open(`/t/${thread.id}?page=10`);
  const [firstLoaded] = await reader.loadedIds();
  const device = await context.newCDPSession(page);
  await device.send("Network.enable");
  await device.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 400,
    downloadThroughput: 50_000,
    uploadThroughput: 50_000,
  });

  const fetched = page.waitForEvent("requestfinished", (request) =>
    request.url().includes("cursor="),
  );
  await device.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: 180, y: 150 }],
  });
  await device.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ x: 180, y: 300 }],
  });
  await reader.article(firstLoaded).evaluate((article) => article.scrollIntoView());
  await fetched;
  await page.evaluate(async () => {
    for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
  });
  expect((await reader.loadedIds())[0]).toBe(firstLoaded);

  const [reading] = await reader.onScreen();
  await device.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await expect.poll(async () => (await reader.loadedIds())[0]).not.toBe(firstLoaded);
  await reader.expectAt(reading);
});

test("the URL is replaced at most once a second, and ends on the page being read", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 199);
  await reader.open(`/t/${thread.id}?limit=2`);
  await page.evaluate(() => {
    const replace = history.replaceState.bind(history);
    window.replacedAt = [];
    history.replaceState = (...args) =>
      window.replacedAt.push(performance.now()) && replace(...args);
  });
  await reader.scrollTo(thread.ids[120]);
  await expect(page).toHaveURL(new RegExp(`page=${await reader.currentPage.textContent()}$`));

  const times = await page.evaluate(() => window.replacedAt);
  expect(times.length).toBeGreaterThan(1);
  // A timer may fire a moment early, as the page's coarse clock sees it.
  for (const [index, time] of times.slice(1).entries())
    expect(time - times[index]).toBeGreaterThan(995);
});

test("the scrubber is a sheet, and a tap on it moves the list", async ({ page, admin, reader }) => {
  const thread = await makeThread(admin, 999);
  await reader.open(`/t/${thread.id}`);
  const slider = page.getByRole("slider");
  await expect(slider).toBeHidden();

  const opener = page.getByRole("button", { name: "Position and view" });
  await expect(opener).toHaveText("1 / 50");
  await opener.tap();
  await slider.tap();
  await expect
    .poll(async () => Math.abs((await reader.onScreen())[0].position - 500))
    .toBeLessThan(10);
  await page.setViewportSize({ width: 720, height: 360 });
  expect((await slider.boundingBox()).height).toBeGreaterThan(200);
  await page.getByRole("button", { name: "Close" }).tap();
  await expect(slider).toBeHidden();
});

test("the bottom navigation gives way to the pager inside a thread, and the site's name stays", async ({
  page,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 30);
  const sections = page.getByRole("navigation", { name: "Sections" });
  const name = page.getByRole("link", { name: "Dogear" });
  await reader.open("/threads");
  await expect(sections.getByRole("link")).toHaveText([
    "Home",
    "Threads",
    "Explore",
    "Notifications",
    "Messages",
  ]);
  await expect(sections.getByRole("button", { name: "Write" })).toBeInViewport();
  await expect(name).toBeInViewport();

  await reader.open(`/t/${thread.id}?page=2`);
  await expect(sections).toBeHidden();
  await expect(reader.pager).toBeInViewport();
  await expect(name).toBeInViewport();
  for (const action of await reader.article(thread.ids[20]).getByRole("button").all()) {
    const { width, height } = await action.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
});
