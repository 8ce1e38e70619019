import { writeFileSync } from "node:fs";
import { makeThread, times } from "@/test/content";
import { picture, pixelBomb, SCRIPTED_SVG, upload } from "@/test/media";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";

const file = (name, mimeType, buffer) => ({ name, mimeType, buffer });

test("bad files are refused in words and the draft survives, and good ones open in a lightbox", async ({
  page,
  reader,
  member,
}) => {
  await reader.open(`/u/${member}`);
  await page.getByRole("button", { name: "Write" }).click();
  await page.getByLabel("Your post").fill("From the walk");
  const attach = (...files) => page.getByLabel("Attach").setInputFiles(files);
  const alts = page.getByLabel("Describe it");
  await attach(file("a.png", "image/png", await picture(1200, 800).png().toBuffer()));
  await alts.fill("A wide field");

  const oversized = test.info().outputPath("e.jpg");
  writeFileSync(oversized, Buffer.alloc(50 * 2 ** 20 + 1));
  for (const [bad, words] of [
    [file("b.png", "image/png", Buffer.from("<html>")), "is not what its name says"],
    [file("c.png", "image/png", await pixelBomb()), "smaller than 64 megapixels"],
    [file("d.svg", "image/svg+xml", SCRIPTED_SVG), "Use a JPEG"],
    [oversized, "An image may be 50 MB"],
  ]) {
    await attach(bad);
    await expect(page.locator("form").getByRole("alert")).toContainText(words);
  }
  await attach(...["g.svg", "h.svg"].map((name) => file(name, "image/svg+xml", SCRIPTED_SVG)));
  await expect(page.locator("form").getByRole("alert")).toContainText(["g.svg", "h.svg"]);
  await page.reload();
  await expect(page.getByLabel("Your post")).toHaveValue("From the walk");
  await attach(file("f.jpg", "image/jpeg", await picture(300, 500).jpeg().toBuffer()));
  await alts.nth(1).fill("A tall tree");
  await page.getByRole("button", { name: "Post", exact: true }).click();

  await reader.articles.getByRole("img", { name: "A wide field" }).click();
  const shown = page.getByRole("dialog").getByRole("img");
  await expect(shown).toHaveJSProperty("naturalWidth", 1200);
  await page.keyboard.press("ArrowRight");
  await expect(shown).toHaveAccessibleName("A tall tree");
  await expect(shown).toBeInViewport({ ratio: 0.9 });
  await expectAccessible(page);
  // A swipe and a sideways wheel both scroll the strip of images.
  await shown.hover();
  await page.mouse.wheel(-900, 0);
  await expect(shown).toHaveAccessibleName("A wide field");
  await page.keyboard.press("Escape");
  await expect(reader.articles.getByRole("link", { name: "A wide field" })).toBeFocused();

  await page.keyboard.press("Enter");
  await expect(shown).toBeVisible();
  await page.goBack();
  await expect(shown).toBeHidden();
  await expect(reader.articles).toContainText(["From the walk"]);
});

test("scrolling up while images load does not move the text, since each has its room already", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 0);
  const images = await Promise.all(
    times(3, async (n) =>
      upload(
        admin,
        await picture(400, 100 + 130 * n)
          .png()
          .toBuffer(),
      ),
    ),
  );
  for (let n = 0; n < 27; n++)
    await admin.post({ threadId: thread.id, media: [{ id: images[n % 3].id }] });

  let letLoad;
  const mayLoad = new Promise((resolve) => (letLoad = resolve));
  await page.route("**/media/*", (route) => mayLoad.then(() => route.continue()));
  await page.goto(`/t/${thread.id}?page=2`, { waitUntil: "domcontentloaded" });
  await reader.settle();
  await expect(reader.articles).toHaveCount(28);
  const heights = () =>
    reader.articles.evaluateAll((all) => all.map((article) => article.offsetHeight));
  const before = await heights();

  for (let turn = 0; turn < 6; turn++) {
    const [reading] = await reader.onScreen();
    if (turn === 2) letLoad();
    await reader.scrollBy(-400);
    await reader.expectAt({ id: reading.id, top: reading.top + 400 });
  }
  await expect(reader.article((await reader.onScreen())[0].id).locator("img")).toHaveJSProperty(
    "naturalWidth",
    400,
  );
  expect(await heights()).toEqual(before);
});
