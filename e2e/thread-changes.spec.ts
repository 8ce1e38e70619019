import { makeThread, uniqueName } from "@/test/content";
import { expect, test } from "./fixtures";
import { openLive } from "./kit/live";

const change = (admin, thread, fields) => admin.send("PATCH", `/threads/${thread.id}`, fields);

const WAYS_TO_OPEN = {
  "with a socket": openLive,
  async "without a socket"(page, reader, path) {
    await page.routeWebSocket("/ws", (socket) => socket.close());
    await reader.open(path);
  },
};

for (const [way, open] of Object.entries(WAYS_TO_OPEN)) {
  test(`${way}, a thread's new title, forum and lock show without a reload`, async ({
    page,
    admin,
    reader,
  }) => {
    const [thread, slug] = [await makeThread(admin, 2), uniqueName("other")];
    await admin.send("POST", "/forums", { slug, name: "Elsewhere" });
    await open(page, reader, `/t/${thread.id}`);
    const control = page.locator("[data-action]");
    await expect(control).toHaveText("Reply");

    await change(admin, thread, { title: "A <b>better</b> title", forum: slug, locked: true });
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("A <b>better</b> title");
    await expect(page).toHaveTitle(/^A <b>better<\/b> title · \S/);
    await expect(page.getByRole("banner").getByRole("link", { name: "Elsewhere" })).toHaveAttribute(
      "href",
      `/f/${slug}`,
    );
    await expect(control).toHaveText("Locked");

    await change(admin, thread, { locked: false });
    await expect(control).toHaveText("Reply");
  });

  test(`${way}, a thread that loses its last post loses its title, until a post is restored`, async ({
    page,
    admin,
    reader,
  }) => {
    const thread = await makeThread(admin, 1);
    await admin.remove(thread.id);
    await open(page, reader, `/t/${thread.id}`);
    const heading = page.getByRole("heading", { level: 1 });

    await admin.remove(thread.ids[1]);
    await expect(heading).toHaveText("This thread was removed");
    await expect(page).toHaveTitle(/^This thread was removed/);
    await expect(page.locator("[data-action]")).toHaveText("Removed");
    await expect(page.getByText(`About ${thread.ref}`)).toHaveCount(0);

    await admin.send("POST", `/posts/${thread.id}/restore`, {});
    await expect(heading).toHaveText(`About ${thread.ref}`);
  });
}

test("a thread's heading counts the replies that have come into sight", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 1);
  await openLive(page, reader, `/t/${thread.id}`);
  const heading = page.locator("[data-intro]");
  await expect(heading).toContainText("2 posts");
  await admin.post({ threadId: thread.id });
  await expect(heading).toContainText("3 posts");
});

test("a lock leaves a reply's text and cursor alone, and the reply can be sent after the unlock", async ({
  page,
  admin,
  reader,
  member: _,
}) => {
  const thread = await makeThread(admin, 39);
  await openLive(page, reader, `/t/${thread.id}`);
  await reader.scrollBy(600);
  await page.getByRole("button", { name: "Reply" }).click();
  await page.keyboard.type("Half a");
  await expect(page.getByLabel("Your reply")).toBeFocused();
  const [reading] = await reader.onScreen();
  const composer = page.getByRole("region", { name: "Reply" });
  const send = composer.getByRole("button", { name: "Reply" });

  await change(admin, thread, { locked: true, title: "A title of several lines ".repeat(5) });
  await expect(composer.getByRole("alert")).toContainText("This thread has been locked");
  await expect(send).toBeDisabled();
  await expect(page.getByRole("button", { name: "Comment" })).toHaveCount(0);
  await reader.expectAt(reading);
  await page.keyboard.type(" thought");
  await expect(composer.getByRole("textbox")).toHaveValue("Half a thought");

  await page.keyboard.press("Escape");
  await expect(page.locator("[data-action]")).toHaveText("Locked");
  await change(admin, thread, { locked: false });
  await page.getByRole("button", { name: "Reply" }).click();
  await send.click();
  await expect
    .poll(async () => (await admin.get(thread.path, { order: "newest" })).items[0].value.html)
    .toBe("<p>Half a thought</p>");
});

test("a change also shows on a post's page of comments, and in a thread narrowed to one author", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 1);
  for (const [path, title] of [
    [`/p/${thread.ids[1]}/comments`, "Above the comments"],
    [`/t/${thread.id}?author=replier`, "Above one author"],
  ]) {
    await change(admin, thread, { locked: false });
    await openLive(page, reader, path);
    await expect(page.locator("[data-action]")).toHaveText(/Comment|Reply/);
    await change(admin, thread, { locked: true, title });
    await expect(page.locator("[data-action]")).toHaveText("Locked");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  }
});
