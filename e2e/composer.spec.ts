import { makeThread } from "@/test/content";
import { expect, test } from "./fixtures";
import { choose } from "./kit/menus";

let thread, box;
test.beforeEach(async ({ page, admin, reader, member: _ }) => {
  thread = await makeThread(admin, 2);
  await reader.open(`/t/${thread.id}`);
  await page.getByRole("button", { name: "Reply" }).click();
  box = page.getByRole("textbox", { name: "Your reply" });
});

test("a reply quotes, completes a handle, is previewed, is sent by Ctrl+Enter, and links both ways", async ({
  page,
  reader,
}) => {
  await choose(reader.article(thread.ids[2]), "Quote");
  await expect(box).toHaveValue(/^> \[@replier\].*> Post 1\n\n$/s);
  await page.keyboard.type("Ask @night_r");
  await expect(page.getByRole("option", { name: /@night_reader/ })).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.type("**today**");

  await page.getByRole("button", { name: "Preview" }).click();
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview.locator("blockquote")).toContainText("Post 1");
  await expect(preview.locator("strong")).toHaveText("today");
  await page.keyboard.press("Control+Enter");
  await expect(reader.articles.nth(3)).toContainText("Ask @night_reader today");

  const [quoted, reply] = [reader.articles.nth(2), reader.articles.nth(3)];
  await expect(reply.getByRole("link", { name: "@replier" })).toHaveAttribute(
    "href",
    `/p/${thread.ids[2]}`,
  );
  await expect(quoted.getByText("Quoted by").getByRole("link")).toHaveAttribute(
    "href",
    `/p/${await reply.getAttribute("data-id")}`,
  );
});

test("a key that confirms an input method's candidate sends nothing", async ({
  page,
  admin,
  reader,
}) => {
  await box.fill("你好");
  for (const composing of [{ isComposing: true }, { keyCode: 229 }]) {
    await box.dispatchEvent("keydown", { key: "Enter", ctrlKey: true, ...composing });
    await box.dispatchEvent("keydown", { key: "Escape", ...composing });
  }
  await box.pressSequentially("!");
  await page.keyboard.press("Control+Enter");
  await expect(reader.articles.nth(3)).toContainText("你好!");
  expect((await admin.get(thread.path)).total).toBe(4);
});

test("a send shows at once and rolls back intact, and its draft survives a reload and makes one post", async ({
  page,
  admin,
  reader,
}) => {
  let dropAnswer;
  const dropped = new Promise((resolve) => (dropAnswer = resolve));
  await page.route(
    "**/api/v1/posts",
    (route) => Promise.all([route.fetch(), dropped]).then(() => route.abort()),
    { times: 1 },
  );

  await box.fill("Only once");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("status")).toHaveText(/Only once\s*Sending…/);
  dropAnswer();
  await expect(page.locator("form").getByRole("alert")).toContainText("cannot be reached");
  await expect(box).toHaveValue("Only once");

  await page.reload();
  await expect(box).toHaveValue("Only once");
  await expect(box).not.toBeFocused();
  await box.press("Control+Enter");
  await expect(page.getByRole("button", { name: "Reply" })).toBeFocused();
  expect((await admin.get(thread.path)).total).toBe(4);
  await expect(reader.articles).toHaveCount(4);
});

test("an edit made while the next page is loading stays", async ({ page, reader, member }) => {
  for (let n = 0; n < 45; n++)
    await page.request.post("/api/v1/posts", { data: { body: `Mine ${n}` } });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.routeWebSocket("/ws", (socket) => socket.close());
  await page.route(
    (url) => url.searchParams.has("cursor"),
    (route) => released.then(() => route.continue()),
  );
  await page.goto(`/u/${member}`);
  await page.waitForFunction(() => history.scrollRestoration === "manual");

  const post = reader.articles.nth(19);
  await post.scrollIntoViewIfNeeded();
  await expect(page.getByRole("feed")).toHaveAttribute("aria-busy", "true");
  await choose(post, "Edit");
  await post.getByLabel("Your post").fill("Changed");
  await page.keyboard.press("Control+Enter");
  await expect(post).toContainText("edited");
  release();
  await expect(reader.articles.nth(39)).toBeAttached();
  await expect(post).toContainText("Changed");
});

test("two tabs share a draft, and sending it from one takes it from the other", async ({
  page,
  context,
}) => {
  await box.fill("Short");
  const tab = await context.newPage();
  await tab.goto(page.url());
  const otherBox = tab.getByRole("textbox", { name: "Your reply" });
  await expect(otherBox).toHaveValue("Short");
  await expect(otherBox).not.toBeFocused();

  await box.fill("Short, and then longer");
  await expect(otherBox).toHaveValue("Short, and then longer");
  await box.press("Control+Enter");
  await expect(otherBox).toBeHidden();
});

test("a reply is shown even if the thread was narrowed to someone else", async ({
  page,
  reader,
}) => {
  await box.fill("Where did this go");
  await reader.open(`/t/${thread.id}?author=replier`);
  await box.press("Control+Enter");
  await expect(page.locator("article", { hasText: "Where did this go" })).toBeInViewport();
});

test("a second composer takes the place of the first, which keeps its text", async ({ page }) => {
  await box.fill("For the thread");
  await page.getByRole("button", { name: "Write" }).click();
  await expect(page.getByLabel("Your post")).toBeFocused();
  await expect(box).toBeHidden();
  await page.getByLabel("Your post").blur();
  await page.keyboard.press("r");
  await expect(box).toHaveValue("For the thread");
  await expect(page.getByLabel("Your post")).toBeHidden();
});
