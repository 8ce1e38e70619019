import { addPosts, times, uniqueName } from "@/test/content";
import { expect, test } from "./fixtures";
import { choose } from "./kit/menus";

test("a profile post opens as a conversation, and in a feed a comment shows what it answers", async ({
  page,
  admin,
  reader,
}) => {
  const [ref, author] = [uniqueName("ref"), uniqueName("author")];
  const [question, answer] = await addPosts(admin, [
    { author: "asker", ref, body: "Which tea?" },
    { author, ref: `${ref}-1`, replyTo: ref, body: "White tea." },
  ]);
  await admin.post({ parentId: answer, body: "Agreed." });

  await reader.open(`/u/${author}`);
  await expect(
    reader.article(answer).getByRole("link", { name: "asker Which tea?" }),
  ).toHaveAttribute("href", `/p/${question}`);
  await reader.article(answer).getByText("White tea.").click();
  await expect(page.getByRole("region", { name: "Conversation" })).toContainText(
    /Which tea\?.*White tea\./s,
  );
  await expect(reader.articles).toHaveText([/Admin.*Agreed\./s]);

  const conversation = page.url();
  await page.goto(`/p/${answer}`);
  await expect(page).toHaveURL(conversation);
});

test("a long post is clamped in a feed, and Back returns to the same words of one that was opened", async ({
  page,
  admin,
  reader,
}) => {
  const author = uniqueName("author");
  const body = times(60, (n) => `Line ${n}.`).join("\n\n");
  const [id] = await addPosts(admin, [{ author, body }]);
  await reader.open(`/u/${author}`);
  const post = reader.article(id);
  expect((await post.boundingBox()).height).toBeLessThan(400);

  await post.getByRole("link", { name: "Show more" }).click();
  await reader.scrollBy(1200);
  const [reading] = await reader.onScreen();
  expect(reading.top).toBeLessThan(-600);
  await reader.open("/forums");
  await reader.back();
  await reader.expectAt(reading);
  await expect(page.getByRole("link", { name: "Show more" })).toBeHidden();
});

test("a member pins a post by keyboard, and can undo unpinning it", async ({
  page,
  reader,
  member,
}) => {
  for (const body of ["Older", "Newer"])
    await page.request.post("/api/v1/posts", { data: { body } });
  await reader.open(`/u/${member}`);
  const more = reader.articles.last().getByRole("button", { name: "More" });
  await more.press("Enter");
  await expect(page.getByRole("button", { name: "Quote" })).toBeFocused();
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  const pinned = page.getByRole("region", { name: "Pinned" });
  await expect(pinned).toContainText("Older");
  await expect(more).toBeFocused();

  await pinned.getByRole("button", { name: "Unpin" }).click();
  await expect(page.getByText("no longer pinned")).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(pinned).toContainText("Older");
  await reader.reload();
  await expect(pinned).toContainText("Older");
  await choose(reader.articles.first(), "Pin to your profile");
  await expect(pinned).toContainText("Newer");
  await choose(reader.articles.first(), "Delete");
  await page.getByRole("button", { name: "Yes, delete" }).click();
  await expect(pinned).toBeHidden();
  await expect(page.getByText("Your post was deleted.")).toBeVisible();
  await page.keyboard.press("z");
  await expect(pinned).toContainText("Newer");
});
