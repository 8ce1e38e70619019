import { readConfig } from "@/lib/platform/config/config";
import { withSite } from "@/server/site";
import { makeThread, uniqueName } from "@/test/content";
import { newFailedJob } from "@/test/jobs";
import { serve } from "@/test/servers";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";
import { openLive } from "./kit/live";
import { choose } from "./kit/menus";
import { createReader } from "./kit/reader";

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** Another browser, on a phone's width, which is the admin's or else nobody's. */
async function otherPage(browser, { isAdmin = false } = {}) {
  const extraHTTPHeaders = isAdmin
    ? { authorization: `Bearer ${process.env.E2E_ADMIN_TOKEN}` }
    : {};
  const context = await browser.newContext({
    extraHTTPHeaders,
    viewport: { width: 360, height: 800 },
  });
  return context.newPage();
}

test.afterEach(({ browser, context }) =>
  Promise.all(browser.contexts().flatMap((other) => (other === context ? [] : other.close()))),
);

test("a reply is written, rejected, edited, resubmitted, approved, taken down and restored, while a reader's pages hold still", async ({
  page,
  browser,
  admin,
  reader,
  member,
}) => {
  const [word, thread] = [uniqueName("word"), await makeThread(admin, 24)];
  const desk = await otherPage(browser, { isAdmin: true });
  await desk.goto("/admin/rules");
  await desk.getByLabel("Hold posts with these words").fill(word);
  await press(desk, "Save");
  await expect(desk.getByRole("status")).toHaveText("Saved.");
  await expectAccessible(desk);

  const second = await otherPage(browser);
  const other = createReader(second);
  await openLive(second, other, `/t/${thread.id}`);
  await other.scrollBy(900);
  let [reading] = await other.onScreen();

  await reader.open(`/t/${thread.id}`);
  await press(page, "Reply");
  await page.getByLabel("Your reply").fill(`Buy ${word}`);
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("Waiting for review.")).toBeVisible();
  const later = await thread.add(Array(12).fill(undefined));

  const inQueue = desk.getByRole("article").filter({ hasText: member });
  await createReader(desk).open("/moderation");
  await expect(inQueue).toContainText("listed words");
  await press(inQueue, "Reject");
  await desk.getByLabel("Why?").fill("No adverts");
  await expectAccessible(desk);
  await press(inQueue, "Reject");
  await expect(inQueue).toBeHidden();

  await page.getByRole("link", { name: "See it" }).click();
  await page.waitForURL(/drafts/);
  await reader.settle();
  const own = reader.articles.first();
  const id = await own.getAttribute("data-id");
  await expect(own).toContainText("Rejected. No adverts");
  await press(own, "Edit");
  await page.getByLabel("Your post").fill("A fair point");
  await press(own, "Save");
  await press(own, "Submit again");
  await expect(own).toContainText("Waiting for review.");

  await createReader(desk).open("/moderation");
  await expect(inQueue).toContainText("A fair point");
  await expect(second.getByRole("button", { name: "12 new posts" })).toBeVisible();
  await press(inQueue, "Approve");
  await expect(own.getByRole("link", { name: "Published: see it" })).toBeVisible();
  await expect(second.getByRole("button", { name: "13 new posts" })).toBeVisible();
  await other.expectAt(reading);

  // The reader now has it on their page, a little above the post that they are reading.
  await openLive(second, other, `/t/${thread.id}?around=${later[1]}`);
  [reading] = (await other.onScreen()).filter((spot) => spot.id === later[1]);
  await expect(other.article(id)).toContainText("A fair point");

  await createReader(desk).open(`/p/${id}`);
  await choose(desk.locator(`article[data-id="${id}"]`), "Take down");
  await desk.getByLabel("Why?").fill("On second thoughts");
  await desk.keyboard.press("Enter");
  await expect(other.article(id)).toHaveAttribute("data-state", "gone");
  await other.expectAt(reading);

  await desk.goto("/moderation/log");
  await expectAccessible(desk);
  await desk
    .getByRole("article")
    .filter({ hasText: "On second thoughts" })
    .getByRole("link", { name: "a post", exact: true })
    .click();
  await press(desk, "Restore");
  await expect(other.article(id)).toContainText("A fair point");
  await other.expectAt(reading);
  await expect(second.getByRole("button", { name: /\d new / })).toBeHidden();
});

test("a member reports a post, and an admin removes its spammer, splits the thread, and locks and pins it", async ({
  page,
  browser,
  admin,
  reader,
  member,
}) => {
  const spammer = uniqueName("spammer");
  const thread = await makeThread(admin, 2, { replier: spammer });
  const desk = await otherPage(browser, { isAdmin: true });
  await reader.open(`/t/${thread.id}`);
  await choose(reader.article(thread.ids[1]), "Report");
  await expect(page.getByLabel("What is wrong")).toBeFocused();
  await page.keyboard.type("It is spam\n");
  await expect(page.getByText("Your report is with the moderators.")).toBeVisible();

  await desk.goto("/moderation");
  const review = desk.getByRole("article").filter({ hasText: spammer });
  await expect(review).toContainText(`@${member} It is spam`);
  await review.getByRole("link", { name: `@${spammer}`, exact: true }).click();
  await press(desk, "Remove all its posts");
  await expectAccessible(desk);
  await press(desk, "Remove all its posts");
  await expect(page.locator("[data-state=gone]")).toHaveCount(2);
  await press(desk, "Restore its posts and lift the suspension");
  await desk.getByRole("button", { name: "Suspend", exact: true }).waitFor();

  await desk.goto(`/p/${thread.ids[1]}/move`);
  await expectAccessible(desk);
  await desk.getByLabel("Post 1").check();
  await desk.getByLabel("Start a new thread with them").check();
  await desk.getByLabel("The new thread's title").fill("Aside");
  await press(desk, "Move them");
  await expect(desk.getByRole("article")).toHaveCount(2);
  await createReader(desk).settle();
  await press(desk, "Thread menu");
  await desk.getByRole("link", { name: "Manage thread" }).click();
  await desk.getByLabel("Locked").check();
  await desk.getByLabel("Pinned").check();
  await press(desk, "Save");
  await desk.waitForURL(`/t/${thread.ids[1]}`);

  await page.goto(`/f/${thread.forum}`);
  await page
    .getByRole("navigation", { name: "Pinned" })
    .getByRole("link", { name: "Aside" })
    .click();
  await expect(page.locator("[data-action]")).toHaveText("Locked");
  await reader.settle();
  await choose(reader.articles.first(), "Quote");
  await expect(page.getByLabel("Your post, quoting this one")).toBeVisible();
  await expect(page.getByRole("button", { name: "Comment", exact: true })).toHaveCount(0);
  await page.goto(`/p/${thread.ids[1]}/comments`);
  await expect(page.locator("[data-action]")).toHaveText("Locked");
  expect((await page.goto("/moderation")).status()).toBe(404);
});

test("a member saves a draft, schedules it, publishes and edits it, and anyone sees what changed", async ({
  page,
  reader,
  member,
}) => {
  await reader.open(`/u/${member}`);
  await press(page, "Write");
  await page.getByLabel("Your post").fill("The red fox");
  await press(page, "Save draft");
  await page.getByRole("link", { name: "See it" }).click();
  await page.waitForURL(/drafts/);
  await reader.settle();

  await press(page, "Publish later");
  await page.getByLabel("When to publish").fill("2099-01-02T03:04");
  await press(page, "Schedule");
  await expect(reader.articles).toContainText([/Jan 2, 2099.*Scheduled\./]);
  await press(page, "Back to draft");
  await press(page, "Publish");
  await page.getByRole("link", { name: "Published: see it" }).waitFor();
  await press(page, "Edit");
  await page.getByLabel("Your post").fill("The grey fox");
  await press(page, "Save");

  await page.getByRole("link", { name: "edited" }).click();
  await expect(page.locator("del, ins")).toHaveText(["red", "grey"]);
});

test("an admin sees why jobs failed, retries one and discards another", async ({ browser }) => {
  const config = readConfig(JSON.parse(process.env.E2E_SETTINGS));
  await withSite(config, () => newFailedJob().then(newFailedJob));
  const desk = await otherPage(browser, { isAdmin: true });
  await desk.goto("/admin");
  await desk.getByRole("link", { name: "Failed jobs" }).click();
  await expect(desk.getByText("It failed 25 times")).toHaveCount(2);
  await expect(desk.getByText("Broken")).toHaveCount(2);
  await expectAccessible(desk);

  await desk.getByRole("button", { name: "Retry now" }).first().click();
  await expect(desk.getByText("It will run in a moment.")).toBeVisible();
  await press(desk, "Discard");
  await expect(desk.getByText("Its work will not be done.")).toBeVisible();
  await press(desk, "Discard");
  await expect(desk.getByText("Discarded.")).toBeVisible();
  await desk.reload();
  await expect(desk.getByText("Broken")).toHaveCount(1);
});

test("an admin sees that a webhook is gone, and switches it on again", async ({
  browser,
  writer,
}) => {
  let status = 410;
  const receiver = await serve((_, response) => response.writeHead(status).end());
  const desk = await otherPage(browser, { isAdmin: true });
  const data = { url: receiver.url, events: ["post.published"] };
  const { webhook } = await (await desk.request.post("/api/v1/webhooks", { data })).json();
  const failures = async () => (await desk.request.get("/api/v1/service-failures")).text();
  try {
    await writer.thread(1);
    await expect.poll(failures).toContain("HTTP 410");
    await desk.goto("/admin/services");
    const shown = desk.locator("section", { hasText: webhook.id });
    await expect(shown).toContainText(/Webhook\s*Failing.*HTTP 410/);
    await expectAccessible(desk);

    status = 204;
    await desk.getByRole("link", { name: "Webhooks" }).click();
    await expect(desk.getByText("This webhook is switched off")).toBeVisible();
    await press(desk, "Switch on again");
    await expect(desk.getByText("This webhook is switched off")).toBeHidden();
  } finally {
    await desk.request.delete(`/api/v1/webhooks/${webhook.id}`);
    await receiver.stop();
  }
});
