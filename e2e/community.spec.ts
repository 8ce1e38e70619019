import { addPosts, makeThread, uniqueName } from "@/test/content";
import { picture } from "@/test/media";
import { expect, test, times } from "./fixtures";
import { goLive, openLive } from "./kit/live";

test("comments are read in two levels and as floors, and a deleted parent leaves its replies", async ({
  page,
  admin,
  reader,
  member,
}) => {
  const thread = await makeThread(admin, 0);
  const refOf = (floor) => (floor === 0 ? thread.ref : `${thread.ref}-${floor}`);
  const ids = await addPosts(
    admin,
    times(8, (at) => ({
      author: member,
      ref: refOf(at + 1),
      parent: refOf(at),
      body: `Storey ${at + 1}`,
    })),
  );
  await openLive(page, reader, `/p/${thread.id}/comments?view=two-level`);
  const top = page.getByRole("article");
  await expect(top).toHaveCount(1);
  await top
    .getByRole("button", { name: /^Comment/ })
    .first()
    .click();
  await page.getByRole("textbox", { name: "Your comment" }).fill("My own reply");
  await page.keyboard.press("Control+Enter");
  await expect(top.getByRole("listitem")).toContainText([
    "Storey 2",
    "Storey 3",
    "Storey 4",
    "My own reply",
  ]);

  await admin.remove((await admin.walk(`/posts/${thread.id}/comments`)).at(-1));
  await expect(top).not.toContainText("My own reply");

  await admin.remove(ids[0]);
  await expect(top).toContainText("This comment was deleted.");
  await expect(top.getByRole("link", { name: "All 7 replies" })).toBeVisible();

  await goLive(page, () => page.getByRole("link", { name: "Floors" }).click());
  await reader.settle();
  const chain = page.locator(`article[data-id="${ids[7]}"]`).getByRole("listitem");
  await chain.getByRole("button", { name: "Unfold 3 floors" }).click();
  await expect(chain).toContainText(["was deleted", ...times(6, (at) => `Storey ${at + 2}`)]);
  await admin.remove(ids[3]);
  await expect(chain.nth(3)).toContainText("was deleted");
});

test("a two-character word is found in a thread, marked, and opened in place", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 45);
  const body = "<img src=x onerror=alert(1)> 我在图书馆看书";
  const [id] = await addPosts(admin, [
    { author: "writer", thread: thread.ref, body },
    { author: "writer", body },
  ]);
  await reader.open(`/t/${thread.id}`);
  await page.keyboard.press("/");
  await page.keyboard.type("图书");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("article")).toHaveCount(1);
  await expect(page.locator("article mark")).toHaveText("图书");

  await page.getByRole("link", { name: body }).click();
  await expect(page.locator(`article[data-id="${id}"][aria-posinset="47"]`)).toBeInViewport();
});

test("a member edits their profile, and a refusal keeps what was typed", async ({
  page,
  reader,
  member,
}) => {
  const name = uniqueName("Name");
  await reader.open(`/u/${member}`);
  await page.getByRole("link", { name: "Edit profile" }).click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("About you").fill("x".repeat(501));
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Write at most 500 characters")).toBeVisible();
  await page.getByLabel("About you").fill("I read **a lot**.");
  await page.getByLabel("Links").fill("example.org/shelf\n\n");
  const buffer = await picture(900, 300).png().toBuffer();
  await page
    .getByLabel("Choose a banner")
    .setInputFiles({ name: "b.png", mimeType: "image/png", buffer });
  await expect(page.getByRole("button", { name: "Remove the banner" })).toBeEnabled();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(page.getByText("I read a lot.")).toBeVisible();
  await expect(page.getByRole("link", { name: "example.org/shelf" })).toHaveAttribute(
    "href",
    "https://example.org/shelf",
  );
  await expect(page.locator("main img")).toHaveJSProperty("naturalWidth", 1500);
});
