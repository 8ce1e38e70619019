import { makeThread, times, uniqueName } from "@/test/content";
import { expect, test } from "./fixtures";

test.use({ viewport: { width: 1280, height: 800 } });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const railOf = (page) => page.getByRole("navigation", { name: "Sections" });

test("a member who follows nobody lands on the threads, and continues one from its card", async ({
  page,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 99);
  await reader.open(`/t/${thread.id}`);
  await reader.scrollTo(thread.ids[50]);
  await expect(railOf(page).getByRole("link", { name: "Unread, 1 unread" })).toBeVisible();
  await reader.open("/forums");
  const unread = async () =>
    (await (await page.request.get("/api/v1/me/unread")).json()).items[0].value.unread;
  await expect.poll(async () => (await unread()).position).toBeGreaterThan(45);

  await reader.open("/");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Threads");
  const card = page.getByRole("navigation", { name: "Continue reading" }).getByRole("link").last();
  await expect(card).toContainText("Page 3 of 5");
  const { first } = await unread();
  await card.click();
  await expect.poll(async () => (await reader.onScreen())[0]?.id).toBe(first);
});

test("a watched forum's new replies are unread, until they are marked as read, which can be undone", async ({
  page,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 44);
  await reader.open(`/f/${thread.forum}`);
  const row = reader.article(thread.id);
  await expect(row).toContainText("replier replied");
  await expect(row.getByRole("link", { name: "Page 3" })).toHaveAttribute(
    "href",
    `/t/${thread.id}?page=3`,
  );
  await button(page, "Watch").click();
  await expect(button(page, "Watching")).toBeVisible();
  await thread.add(times(2, () => undefined));
  await expect(row.getByRole("img", { name: "2 unread" })).toBeVisible();

  await railOf(page).getByRole("link", { name: "Unread, 1 unread" }).click();
  await expect(row).toContainText("Page 3 of 3");
  await reader.settle();
  await button(row, "Mark as read").click();
  await expect(row).toHaveText("You have read this thread.");
  await expect(railOf(page).getByRole("link", { name: "Unread", exact: true })).toBeVisible();
  await button(page, "Undo").click();
  await expect(row.getByRole("img", { name: "2 unread" })).toBeVisible();

  await reader.open(`/f/${thread.forum}`);
  await button(page, "Forum menu").click();
  await button(page, "Mark as read").click();
  await expect(row.getByRole("heading")).toHaveClass("text-muted");
});

test("a thread can be started from the list of all threads, in a forum that is chosen there", async ({
  page,
  reader,
  member: _,
}) => {
  const title = uniqueName("Title");
  await reader.open("/threads");
  await button(page, "New thread").click();
  await page.getByLabel("Title").fill(title);
  await page.getByLabel("The opening post").fill("Words");
  await page.getByRole("combobox", { name: "Forum" }).selectOption("Workshop");
  await button(page, "Start the thread").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(railOf(page).locator("[aria-current]")).toHaveText("Workshop");
  await expect(reader.articles.getByText("Starter")).toBeVisible();
});
