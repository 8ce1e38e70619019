import { makeProfile, makeThread, minute, times } from "@/test/content";
import { expect, test } from "./fixtures";
import { choose } from "./kit/menus";

const DAY = 24 * 60;
test.use({ timezoneId: "UTC" });

/** 1,000 posts: the opening one, and then ten a day from 1 January 2024. */
async function datedThread(admin) {
  const thread = await makeThread(admin, 0);
  const replies = await thread.add(times(999, (n) => minute(Math.floor((n + 1) / 10) * DAY + 1)));
  return { ...thread, ids: [thread.id, ...replies] };
}

const openWays = (page) => page.getByRole("button", { name: "Ways to read" }).click();
const readingPosition = (reader) => expect.poll(async () => (await reader.onScreen())[0]?.position);

test("dragging shows the page and date under the thumb, and letting go moves there at the same pin", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await datedThread(admin);
  await reader.open(`/t/${thread.id}`);
  const slider = page.getByRole("slider");
  await expect(slider).toHaveAttribute("aria-valuetext", "Page 1, Post 1 of 1,000, Jan 1, 2024");
  await expect(page.locator("[data-track]")).toContainText(/^Jan 2024.*Apr 2024$/);
  await thread.add([minute(0.5)]);
  await expect(page.locator("[data-mark=new]")).toBeVisible();

  const { x, y, height } = await slider.boundingBox();
  expect(height).toBeGreaterThan(500);
  await page.mouse.move(x + 16, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 16, y + height / 4);
  await expect(slider).toContainText(/Page 13\s*Jan 26, 2024 · #251/);
  expect((await reader.onScreen())[0].position).toBe(1);

  await page.mouse.up();
  await expect.poll(async () => (await reader.onScreen())[0].id).toBe(thread.ids[250]);
  await expect(page).toHaveURL(/page=13$/);
});

test("a drag to the side of the track moves a page at a time in a long thread", async ({
  page,
  reader,
}) => {
  await reader.open("/");
  await reader.follow(/^Page 1000/);
  const slider = page.getByRole("slider");
  const { x, y } = await slider.getByText("Page 1000").boundingBox();
  await page.mouse.move(x, y + 10);
  await page.mouse.down();
  await page.mouse.move(x - 300, y + 10);
  for (const step of [1, 2, 3]) {
    await page.mouse.move(x - 300, y + 12 + 10 * step);
    await expect(slider).toContainText(`Page ${1000 + step}`);
  }
  await page.mouse.up();
  await expect(reader.currentPage).toHaveText("1003");
});

test("a page, a position, a date or a month can be typed, in either order", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await datedThread(admin);
  async function type(text) {
    await page.getByLabel("Page, #post or date").fill(text);
    await page.keyboard.press("Enter");
  }
  await reader.open(`/t/${thread.id}`);
  await expect(page.getByRole("slider")).toContainText("2024");

  await type("30");
  await readingPosition(reader).toBe(581);
  await type("#77");
  await readingPosition(reader).toBe(77);
  await type("2024-2-1");
  await readingPosition(reader).toBe(311);
  await type("soon");
  await expect
    .poll(() => page.getByLabel("Page, #post or date").evaluate((input) => input.validationMessage))
    .toContain("a date such as");

  await openWays(page);
  await page.getByLabel("Order").selectOption("Newest first");
  await expect(page).toHaveURL(/order=newest/);
  await expect.poll(async () => (await reader.onScreen())[0]?.id).toBe(thread.ids[310]);
  await expect(page.getByRole("slider")).toContainText("2024");
  await type("2024-03");
  await readingPosition(reader).toBe(91);
});

test("a year can be typed, and a number past the last page is explained instead of followed", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 0, { publishedAt: minute(-50 * DAY) });
  await thread.add(times(199, (n) => minute((n - 49) * DAY)));
  await reader.open(`/t/${thread.id}`);
  await expect(page.getByRole("slider")).toContainText("2023");
  const box = page.getByLabel("Page, #post or date");

  await box.fill("2024");
  await box.press("Enter");
  await readingPosition(reader).toBe(51);

  await box.fill("11");
  await box.press("Enter");
  await expect(box).toHaveJSProperty(
    "validationMessage",
    "The last page is 10, and the list covers 2023–2024.",
  );
  await reader.settle();
  await readingPosition(reader).toBe(51);
});

test("a list can be read a page at a time, in pages of another size", async ({
  page,
  admin,
  reader,
}) => {
  const profile = await makeProfile(admin, 130);
  await reader.open(`/u/${profile.handle}`);
  await openWays(page);
  await page.getByLabel("Reading mode").selectOption("Page by page");
  await expect(page).toHaveURL(/mode=paged/);
  await reader.settle();
  await openWays(page);
  await page.getByLabel("Page size").selectOption("50 a page");
  await expect(page).toHaveURL(/limit=50/);
  await reader.settle();

  await reader.scrollBy(100_000);
  expect(await reader.loadedIds()).toEqual(profile.ids.slice(0, 50));
  await page.getByRole("link", { name: "Read on" }).click();
  await expect(reader.currentPage).toHaveText("2");
  await reader.settle();
  expect(await reader.loadedIds()).toEqual(profile.ids.slice(50, 100));
});

test("a thread narrows to one author, and widens again", async ({ page, admin, reader }) => {
  const thread = await makeThread(admin, 5);
  await reader.open(`/t/${thread.id}`);
  await choose(reader.article(thread.ids[1]), "Only this author");
  await expect.poll(reader.loadedIds).toEqual(thread.ids.slice(1));
  await page.getByRole("link", { name: "Only @replier. Show everyone" }).first().click();
  await expect.poll(reader.loadedIds).toEqual(thread.ids);
});

test("the keyboard moves by post and by page, goes to a page, replies, and shows its help", async ({
  page,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 99);
  await reader.open(`/t/${thread.id}`);
  for (const key of "jjjk") await page.keyboard.press(key);
  await expect(reader.article(thread.ids[1])).toBeFocused();

  for (const [key, number] of [
    ["n", "2"],
    ["n", "3"],
    ["p", "2"],
  ]) {
    await page.keyboard.press(key);
    await expect(reader.currentPage).toHaveText(number);
    await reader.settle();
  }
  for (const key of ["g", "4", "Enter"]) await page.keyboard.press(key);
  await readingPosition(reader).toBe(61);
  await page.getByRole("slider").press("PageUp");
  await readingPosition(reader).toBe(41);

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await page.keyboard.press("Escape");
  await page.keyboard.press("r");
  await page.keyboard.type("just words");
  await expect(page.getByRole("textbox", { name: "Your reply" })).toHaveValue("just words");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Reply" })).toBeFocused();
});
