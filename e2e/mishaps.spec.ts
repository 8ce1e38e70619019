// What a writer keeps when something goes wrong: a lost answer, a stray key, a double click or a page left open.
import { makeThread } from "@/test/content";
import { expect, test } from "./fixtures";
import { choose } from "./kit/menus";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

test("a corrected reply is posted once, its comment can be edited, and Escape keeps the rewrite", async ({
  page,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 0);
  await reader.open(`/t/${thread.id}`);
  await button(page, "Reply").click();
  await page.route("**/api/v1/posts", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await page.getByLabel("Your reply").fill("Only once");
  await page.keyboard.press("Control+Enter");
  await expect(page.locator("form").getByRole("alert")).toContainText("cannot be reached");
  await page.getByRole("textbox", { name: "Your reply" }).fill("Only once.");
  await page.keyboard.press("Control+Enter");
  const reply = reader.articles.nth(1);
  await expect(reply.locator(".prose")).toHaveText("Only once.");
  expect((await admin.get(thread.path)).total).toBe(2);

  await page.request.post("/api/v1/posts", {
    data: { parentId: await reply.getAttribute("data-id"), body: "A remark" },
  });
  await expect(reply.getByRole("link", { name: "1 comment" })).toBeVisible();
  const comment = reply.getByRole("listitem").first();
  await choose(comment, "Edit");
  await comment.getByLabel("Your post").fill("A better remark");
  await page.keyboard.press("Escape");
  await expect(comment.locator(".prose")).toHaveText("A remark");
  await choose(comment, "Edit");
  await expect(comment.getByLabel("Your post")).toHaveValue("A better remark");
  await button(comment, "Save").click();
  await expect(comment.locator(".prose")).toHaveText("A better remark");

  await button(comment, "Comment").click();
  await comment.getByLabel("Your comment").fill("And an answer");
  await page.keyboard.press("Control+Enter");
  await expect(reply.getByRole("link", { name: "All 2 comments" })).toBeVisible();
  await choose(comment, "Delete");
  await button(comment, "Yes, delete").click();
  await expect(reply.getByRole("listitem")).toHaveText([/And an answer/]);
});

test("a form sends only its changes and sends them once, Drafts is live, and a refused export is explained", async ({
  page,
  reader,
  member,
}) => {
  await page.goto("/settings");
  await page.request.patch("/api/v1/me", { data: { name: "From another tab" } });
  const profile = page.locator("form", { has: page.getByLabel("About you") });
  await expect(button(profile, "Save")).toBeEnabled();
  await page.getByLabel("About you").fill("From this tab");
  await button(profile, "Save").click();
  await page.waitForURL(`/u/${member}`);
  await expect(page.getByRole("main")).toContainText(/From another tab.*From this tab/s);

  await page.goto("/settings/security");
  const make = button(page, "Make a token");
  await expect(make).toBeEnabled();
  await page.locator("form", { has: make }).getByRole("textbox").fill("Twice");
  await make.evaluate((it) => [it.click(), it.click()]);
  await expect(button(page, "Revoke")).toHaveCount(1);
  expect((await (await page.request.get("/api/v1/me/tokens")).json()).tokens).toHaveLength(1);

  await page.goto("/settings/data");
  await expect(page.getByLabel("Choose an archive")).toBeEnabled();
  await page.route("**/me/export", (route) =>
    route.fulfill({
      status: 429,
      headers: { "retry-after": "1800" },
      json: { error: { code: "rate_limited" } },
    }),
  );
  await page.getByRole("link", { name: "Download your data" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("30 minutes");

  await page.request.post("/api/v1/posts", {
    data: { body: "Soon", publishAt: new Date(Date.now() + 3000) },
  });
  await reader.open("/drafts");
  await expect(reader.articles.getByRole("link", { name: "Published: see it" })).toBeVisible({
    timeout: 15_000,
  });
  await button(reader.articles, "Delete").dblclick();
  await expect(reader.articles).toContainText("This post is published. Delete it for everyone?");
});
