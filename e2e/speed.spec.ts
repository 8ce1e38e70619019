import { makeThread } from "@/test/content";
import { expect, test } from "./fixtures";
import { holdRequests } from "./kit/hold-requests";

test("the next page is there before it is asked for, is kept up to date, and Back returns to the spot", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 69);
  const next = reader.pager.getByRole("link", { name: "Next page" });
  const fetchedAhead = page.waitForResponse(/cursor=/);
  const subscribed = page.waitForResponse(/since=/);
  await reader.open(`/t/${thread.id}?mode=paged`);
  await Promise.all([fetchedAhead, subscribed]);
  expect(await reader.loadedIds()).toEqual(thread.ids.slice(0, 20));

  const reread = page.waitForResponse(/page=22/);
  await admin.remove(thread.ids[21]);
  await (await reread).finished();
  await reader.scrollBy(400);
  const [reading] = await reader.onScreen();

  await page.context().setOffline(true);
  await next.click();
  await expect(reader.currentPage).toHaveText("2");
  await expect(page).toHaveURL(`/t/${thread.id}?mode=paged&page=2`);
  expect(await reader.loadedIds()).toEqual(thread.ids.slice(20, 40));
  await expect(reader.article(thread.ids[20])).toBeInViewport();
  await expect(reader.article(thread.ids[21])).not.toContainText("Post 20");
  await expect(reader.article(thread.ids[20])).toBeFocused();
  await page.context().setOffline(false);
  await reader.scrollBy(300);
  const [readingOn] = await reader.onScreen();

  await page.goBack();
  await expect(reader.currentPage).toHaveText("1");
  await reader.expectAt(reading);
  await page.goForward();
  await expect(reader.currentPage).toHaveText("2");
  await reader.expectAt(readingOn);

  await reader.reload();
  await reader.expectAt(readingOn);
  await page.goBack();
  await expect(reader.currentPage).toHaveText("1");
  await page.goForward();
  await expect(reader.currentPage).toHaveText("2");
  // The reload took a new pin, which lacks the deleted post.
  expect(await reader.loadedIds()).toEqual(thread.ids.toSpliced(21, 1).slice(20, 40));
});

test("Back works when it is pressed before the scripts of a reloaded page have arrived", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 45);
  const fetchedAhead = page.waitForResponse(/cursor=/);
  await reader.open(`/t/${thread.id}?mode=paged`);
  await (await fetchedAhead).finished();
  await reader.scrollBy(400);
  const [reading] = await reader.onScreen();
  await reader.pager.getByRole("link", { name: "Next page" }).click();
  await expect(reader.currentPage).toHaveText("2");

  const letThrough = await holdRequests(page, "**/_next/**/*.js");
  await page.reload({ waitUntil: "domcontentloaded" });
  await page.evaluate(() => history.back());
  await expect(page).not.toHaveURL(/page=2/);
  letThrough();

  await expect(reader.currentPage).toHaveText("1");
  await reader.expectAt(reading);
});

test("a page that visitors share is in each one's language and theme, and loses a removed post at once", async ({
  request,
  admin,
}) => {
  const thread = await makeThread(admin, 2);
  const read = (headers = {}) => request.get(`/t/${thread.id}`, { headers });
  const burst = async () => Promise.all([read(), read(), read()]);
  await expect.poll(async () => (await burst()).some((it) => it.headers().age)).toBe(true);

  const shared = await read();
  expect(shared.headers()["content-encoding"]).toBe("gzip");
  expect(shared.headers()["content-security-policy"]).toMatch(/script-src 'self'( 'sha256-\S+')+;/);
  expect(await shared.text()).toContain('<html lang="en" data-theme="auto"');
  expect(await shared.text()).toContain("<p>Post 1</p>");
  const other = await read({ "accept-language": "zh-CN", cookie: "theme=dark" });
  expect(await other.text()).toContain('<html lang="zh-CN" data-theme="dark"');

  await admin.remove(thread.ids[2]);
  expect(await (await read()).text()).not.toContain("<p>Post 1</p>");
});

test("the pager needs no new document, and Back returns to the spot that it left", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 199);
  await reader.open(`/t/${thread.id}`);
  await reader.scrollBy(700);
  const [reading] = await reader.onScreen();
  const documents = [];
  page.on("request", (request) => request.isNavigationRequest() && documents.push(request.url()));

  for (const [link, number] of [
    ["Page 10", 10],
    ["Previous page", 9],
  ]) {
    await reader.follow(link);
    expect((await reader.onScreen())[0].id).toBe(thread.ids[(number - 1) * 20]);
    await expect(page).toHaveURL(`/t/${thread.id}?page=${number}`);
  }
  await reader.jumpTo("#50");
  await expect(reader.article(thread.ids[49])).toBeFocused();
  for (const number of ["9", "10"]) {
    await page.goBack();
    await expect(reader.currentPage).toHaveText(number);
    await reader.settle();
  }
  await page.goBack();
  await reader.expectAt(reading);
  expect(documents).toEqual([]);
});

test("a page carries no translations, and what is typed while its composer is fetched is kept", async ({
  page,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 1);
  const words = page.waitForResponse(/\/words\/en\./);
  await reader.open(`/t/${thread.id}`);
  expect((await words).headers()["cache-control"]).toContain("immutable");
  expect(await (await words).text()).toContain("Save draft");
  expect(await page.content()).not.toContain("Save draft");

  const letThrough = await holdRequests(page, "**/_next/**/*.js");
  await page.keyboard.press("r");
  await page.keyboard.type("no page");
  await expect(page.getByRole("button", { name: "Save draft" })).toBeHidden();
  letThrough();
  await expect(page.getByLabel("Your reply")).toBeFocused();
  await page.keyboard.type(" turns");
  await expect(page.getByLabel("Your reply")).toHaveValue("no page turns");
});
