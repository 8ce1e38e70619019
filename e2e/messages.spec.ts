import { uniqueName } from "@/test/content";
import { expect, PASSWORD, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";
import { goLive, openLive } from "./kit/live";

async function send(page, text) {
  await page.getByLabel("Your message").fill(text);
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("article").last()).toContainText(text);
}

test("two members talk, with a live badge and receipts, until one deletes their account", async ({
  page,
  browser,
  reader,
  member,
}) => {
  const phone = await (
    await browser.newContext({ viewport: { width: 360, height: 740 } })
  ).newPage();
  const friend = uniqueName("friend");
  await phone.request.post("/api/v1/auth/sign-up", {
    data: { handle: friend, password: PASSWORD },
  });
  await goLive(phone, () => phone.goto("/latest"));

  await reader.open(`/u/${friend}`);
  await goLive(page, () => page.getByRole("button", { name: "Message", exact: true }).click());
  await page.getByRole("button", { name: "Write a message" }).click();
  await send(page, "Tea at four?");

  await goLive(phone, () => phone.getByRole("link", { name: "Messages, 1 unread" }).click());
  await goLive(phone, () => phone.getByRole("link", { name: member }).click());
  await expect(reader.articles).toContainText([/Read\s*Tea at four/]);
  await expect(phone.locator('nav [href="/messages"]')).toHaveText("Messages");
  await phone.getByRole("button", { name: "Write a message" }).click();
  await send(phone, "Gladly");
  await expect(reader.articles).toContainText(["Tea at four?", "Gladly"]);
  for (const line of ["One", "Two", "Three", "Four", "Five"]) await send(page, line);
  const latest = phone.getByRole("article").filter({ hasText: "Five" });
  const bottomOf = async (it) => it.evaluate((element) => element.getBoundingClientRect().bottom);
  const { y: composerTop } = await phone
    .getByRole("region", { name: "Write a message" })
    .boundingBox();
  await expect.poll(() => bottomOf(latest)).toBeLessThanOrEqual(composerTop);
  await expectAccessible(phone);

  await phone.goto("/settings");
  await phone.getByRole("button", { name: "Delete my account" }).click();
  await phone.getByLabel("Handle").fill(friend);
  await phone.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(phone);
  await phone.getByRole("button", { name: "Delete it for good" }).click();
  await expect(phone.getByRole("link", { name: "Sign in" })).toBeVisible();
  await phone.context().close();
  await page.reload();
  await expect(reader.articles.nth(1)).toHaveAttribute("data-state", "gone");
  await expect(page.getByText("Everyone else has left this conversation.")).toBeVisible();
});

test("a notification lights the badge of every tab, and reading it in one clears both", async ({
  page,
  context,
  admin,
  reader,
  member,
}) => {
  const other = await context.newPage();
  await goLive(other, () => other.goto("/latest"));
  await openLive(page, reader, `/u/${member}`);
  await admin.post({ body: `Welcome, @${member}` });

  const lit = (tab) => tab.getByRole("link", { name: "Notifications, 1 unread" });
  await expect(lit(other)).toBeVisible();
  await lit(page).click();
  await expect(reader.articles).toContainText([/mentioned or quoted you.*Welcome/]);
  await expect(lit(other)).toBeHidden();
  await expectAccessible(page);

  await page.goto("/latest");
  const regretted = await admin.post({ body: `Never mind, @${member}` });
  await expect(lit(other)).toBeVisible();
  await admin.remove(regretted);
  await reader.open("/notifications");
  await expect(reader.articles).toContainText([/Welcome/]);
  await expect(reader.articles).toHaveCount(1);
  await expect(lit(other)).toBeHidden();
});
