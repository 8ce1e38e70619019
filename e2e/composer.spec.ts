import { makeThread, uniqueName } from "@/test/content";
import { picture, sampleFile } from "@/test/media";
import { expectAccessible } from "./kit/accessible";
import { choose } from "./kit/menus";
import { expect, test } from "./fixtures";

const button = (page, name) => page.getByRole("button", { name, exact: true });

function paste(area, types) {
  return area.evaluate((element, types) => {
    const clipboardData = new DataTransfer();
    for (const [type, text] of Object.entries(types)) clipboardData.setData(type, text);
    element.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
    );
  }, types);
}

test("the composer formats, pastes, completes and previews, and Undo takes a step back", async ({
  page,
  reader,
  admin,
  member,
}) => {
  const tag = uniqueName("tea");
  const thread = await makeThread(admin, 0);
  await admin.post({ threadId: thread.id, body: `#${tag}` });
  await expect.poll(async () => (await admin.get("/tags", { prefix: tag })).tags).toHaveLength(1);
  await page.setViewportSize({ width: 1280, height: 800 });
  await reader.open(`/t/${thread.id}`);
  await button(page, "Reply").click();
  const area = page.getByRole("textbox", { name: "Your reply" });

  await area.fill("strong tea");
  await area.press("Control+Shift+ArrowLeft");
  await area.press("Control+b");
  await expect(area).toHaveValue("strong **tea**");
  await expect(page.getByRole("region", { name: "Preview" }).locator("strong")).toHaveText("tea");
  await area.press("Control+z");
  await expect(area).toHaveValue("strong tea");
  await area.press("Control+a");
  await paste(area, { "text/plain": "https://tea.example/a(b)" });
  await button(page, "Quotation").click();
  await expect(area).toHaveValue("> [strong tea](https://tea.example/a%28b%29)");

  await area.fill("");
  for (const key of ["Control+b", "a", "Control+b", "Enter", "b", "Control+a", "Control+Shift+8"])
    await area.press(key);
  await expect(area).toHaveValue("- **a**\n- b");
  for (const key of ["Control+Shift+8", "Control+b"]) await area.press(key);
  await expect(area).toHaveValue("a\n**b**");

  await area.fill("See");
  await paste(area, {
    "text/plain": "Pot one",
    "text/html": "<h2>Pot</h2><ul><li><i>one</i></li></ul>",
  });
  await area.pressSequentially(":tea:");
  await expect(area).toHaveValue(/🍵$/);
  for (const [typed, option] of [
    [" :joy", ":joy:"],
    [`#${tag.slice(0, -1)}`, tag],
    [`@${member}`, member],
  ]) {
    await area.pressSequentially(typed);
    await expect(page.getByRole("option").first()).toContainText(option);
    await area.press("Enter");
  }
  await button(page, "Emoji").click();
  await page.getByLabel("Find an emoji").fill("pizza");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(area).toHaveValue(
    new RegExp(`^See\n\n## Pot\n\n- +\\*one\\*\n\n🍵 😂 #${tag} @${member} 🍕$`),
  );

  await area.fill("");
  await area.pressSequentially("`:tea:` :10");
  await expect(page.getByRole("option").first()).toContainText(":100:");
  await area.press("Enter");
  await expect(area).toHaveValue("`:tea:` :10\n");

  await area.fill("a".repeat(31_990));
  await expect(page.getByText("10 characters left")).toBeVisible();
});

test("on a phone, a thread gets a poll, a warning and files, and a vote moves nothing", async ({
  page,
  reader,
  admin,
  member,
}) => {
  const word = uniqueName("oolong").replaceAll(/[^a-z]/g, (it) => "qrstuvwxyz"[it] ?? "");
  const { forum } = await makeThread(admin, 0);
  await admin.send("POST", `/forums/${forum}/threads`, { title: `Brewing ${word}`, body: member });
  await page.setViewportSize({ width: 360, height: 740 });
  await reader.open(`/f/${forum}`);
  await expect
    .poll(async () => (await admin.get("/search/similar-threads", { title: word })).threads)
    .toHaveLength(1);
  await button(page, "New thread").click();
  await page.getByLabel("Title").fill(`How to brew ${word}`);
  await expect(page.getByRole("complementary", { name: "Similar threads" })).toContainText(
    `Brewing ${word}`,
  );

  await page.locator("textarea").fill("Which?");
  await button(page, "Poll").click();
  for (const [at, text] of ["Hot", "Cold", "Both"].entries())
    await page.getByLabel(`Option ${at + 1}`).fill(text);
  await button(page, "Content warning").click();
  await page.getByLabel("What readers see before they open it").fill("Opinions");
  await page.getByLabel("Attach").setInputFiles([
    {
      name: "saved.jpg",
      mimeType: "image/jpeg",
      buffer: await picture(300, 200).webp().toBuffer(),
    },
    { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Notes") },
    { name: "clip.mov", mimeType: "video/quicktime", buffer: sampleFile("iphone.mov") },
  ]);
  await expect(button(page, "Remove")).toHaveCount(3);
  await button(page, "Into the text").click();
  await expectAccessible(page);
  await page.locator(".dock [type=submit]").first().click();

  await expect(page).toHaveURL(/\/t\//);
  await reader.settle();
  const [post, poll] = [reader.articles.first(), page.getByRole("group", { name: "Poll" })];
  await expect(poll).toBeHidden();
  await post.getByText("Opinions").click();
  await expect(post.getByRole("link", { name: /Download the video/ })).toBeVisible();
  const size = await post.boundingBox();
  await poll.getByRole("button", { name: "Cold" }).click();
  await expect(poll).toContainText(/Hot00%Cold1100%Both00%1 voter/);
  expect((await post.boundingBox()).height).toBe(size.height);
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    post.getByRole("link", { name: "notes.txt" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("notes.txt");
  await post.locator(".prose img").click();
  await expect(page.getByRole("dialog").locator("img")).toBeVisible();
  await expect
    .poll(
      async () => (await admin.get(`/posts/${page.url().match(/\/t\/(\d+)/)[1]}`)).post.poll.voters,
    )
    .toBe(1);

  await page.keyboard.press("Escape");
  await choose(post, "Edit");
  await page.getByLabel("Remove the poll for good").check();
  await button(page, "Save").click();
  await expect(page.locator("textarea")).toHaveCount(0);
  await expect(page.locator(".poll")).toHaveCount(0);
});

test("search opens on the best match, offers names as it is typed, and narrows", async ({
  page,
  reader,
  admin,
}) => {
  const word = uniqueName("sencha").replaceAll(/[^a-z]/g, (it) => "qrstuvwxyz"[it] ?? "");
  await admin.send("POST", "/forums", { slug: word, name: `All ${word}` });
  const { thread } = await admin.send("POST", `/forums/${word}/threads`, {
    title: word,
    body: "Titled",
  });
  await admin.post({ threadId: thread.id, body: `Later ${word} #${word}` });
  await expect.poll(async () => (await admin.get("/tags", { prefix: word })).tags).toHaveLength(1);

  await reader.open("/threads");
  await page.keyboard.press("/");
  await page.keyboard.type(word);
  const offered = page.getByRole("navigation", { name: "Accounts, forums and tags" });
  await expect(offered.getByRole("link")).toContainText([`All ${word}`, word]);
  await page.keyboard.press("Enter");
  await expect(reader.articles).toContainText(["Titled", "Later"]);
  await page.getByRole("link", { name: "Newest", exact: true }).click();
  await reader.settle();
  await page.reload();
  await expect(reader.articles).toContainText(["Later", "Titled"]);

  await page.getByText("Filters").click();
  await page.getByLabel("Only in titles").check();
  await button(page, "Apply").click();
  await expect(reader.articles).toHaveText([/Titled/]);
  await expectAccessible(page);
  await page.getByLabel("Author").fill("@nobody_here");
  await button(page, "Apply").click();
  await expect(page.getByRole("main").getByRole("alert")).toHaveText("No account has that handle.");

  await reader.open(`/search?q=${word}+-later`);
  await expect(reader.articles).toHaveText([/Titled/]);
  await page.getByRole("link", { name: /instead/ }).click();
  await expect(reader.articles).toHaveText([/Later/]);
});

test("a card that comes late does not move the text being read", async ({
  page,
  reader,
  admin,
  baseURL,
}) => {
  await admin.send("PATCH", "/site", { linkCards: true });
  const thread = await makeThread(admin, 0);
  const ids = [];
  for (let count = 0; count < 20; count++)
    ids.push(await admin.post({ threadId: thread.id, body: `Reply ${count}` }));
  await reader.open(`/t/${thread.id}?around=${ids[8]}`);
  await reader.settle();
  const [reading] = await reader.onScreen();
  await admin.send("PATCH", `/posts/${ids[2]}`, { body: `${baseURL}/t/${thread.id}` });
  await expect(page.locator(".link-card")).toContainText(`About ${thread.ref}`);
  await reader.expectAt(reading);
});
