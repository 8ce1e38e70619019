import { buffer, text } from "node:stream/consumers";
import { outbox, STATUSES, toot } from "@/test/archives";
import { filesOf, liked, topic } from "@/test/discourse/topics";
import { startDogear, tokenFor } from "@/test/dogear";
import { picture } from "@/test/media";
import { createStores } from "@/test/stores";
import { zipOf } from "@/test/zip";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";
import { accountButton } from "./kit/menus";

test("a member uploads their archive, reads it on their profile, and downloads it all", async ({
  page,
  member,
  reader,
}) => {
  const attachment = [{ url: "/media_attachments/a.png", name: "A square" }];
  const archive = await buffer(
    zipOf({
      "outbox.json": outbox([
        toot(1),
        toot(2, { inReplyTo: `${STATUSES}/1`, summary: "Spoilers", attachment }),
        { type: "Announce", object: "" },
      ]),
      "media_attachments/a.png": await picture().png().toBuffer(),
    }),
  );
  async function choose(bytes) {
    await expect(page.getByLabel("Choose an archive")).toBeEnabled();
    await page
      .getByLabel("Choose an archive")
      .setInputFiles({ name: "mine.zip", mimeType: "application/zip", buffer: bytes });
  }

  await page.goto("/settings/data");
  await choose(archive.subarray(0, -30));
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    "mine.zip is cut off or damaged",
  );
  await choose(archive);
  await expect(page.getByRole("status")).toContainText(
    "mine.zip added 2 posts.Boosts, which are skipped: 1",
  );
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download your data" }).click(),
  ]);
  const records = (await text(await download.createReadStream()))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(download.suggestedFilename()).toBe(`${member}.jsonl`);
  expect(records.filter(({ type }) => type !== "file").map(({ type }) => type)).toEqual([
    "account",
    "post",
    "post",
  ]);

  await reader.open(`/u/${member}`);
  const warned = [page.getByText("Toot 2"), page.getByAltText("A square")];
  for (const part of warned) await expect(part).toBeHidden();
  await page.getByText("Spoilers").click();
  for (const part of warned) await expect(part).toBeVisible();
  await expect(page.getByRole("link", { name: `${member} Toot` })).toBeVisible();
});

test("a moved thread's old URL answers with a 301, and its author claims their account by an admin's link", async ({
  page,
  admin,
  writer,
}) => {
  const [author, thread] = [writer.newHandle(), await writer.thread(0)];
  const oldUrl = `/viewtopic.php?p=${author}`;
  const { ids } = await admin.ingest([
    { type: "post", ref: author, threadId: thread.ids[0], author, body: "From before", oldUrl },
  ]);
  const moved = await page.request.get(oldUrl, { maxRedirects: 0 });
  expect([moved.status(), moved.headers().location]).toEqual([301, `/p/${ids[author]}`]);

  const { url } = await admin.send("POST", `/users/${author}/claim-link`);
  await page.goto(url);
  await page.getByLabel("Password").fill("a new password");
  await page.getByRole("button", { name: "Set the password" }).click();
  await expect(accountButton(page)).toContainText(`@${author}`);
  await page.goto(url);
  await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();
});

test.describe("an admin", () => {
  // An import makes forums and redirects, which the other tests' site must not have.
  let stores, site;
  test.beforeAll(async () => {
    stores = await createStores(JSON.parse(process.env.E2E_SETTINGS).DATABASE_URL, {
      redis: false,
    });
    site = await startDogear([], stores.settings);
  });
  test.afterAll(async () => {
    await site?.stop();
    await stores?.remove();
  });
  test.use({ viewport: { width: 360, height: 800 } });

  test("previews a Discourse forum, imports it, and follows an old link", async ({ page }) => {
    const token = await tokenFor(stores.settings, "root", "--role", "admin");
    await page.setExtraHTTPHeaders({ authorization: `Bearer ${token}` });
    const posts = [
      liked(3),
      { by: "bo", cooked: "<p>Try oil.</p>" },
      { post_type: 4 },
      { reply_to_post_number: 2 },
    ];
    const archive = await buffer(
      zipOf({ ...filesOf(topic(7, posts)), "8.json": '{"post_stream":{' }),
    );

    await page.goto(`${site.url}/admin/import`);
    await expect(page.getByLabel("Choose an archive")).toBeEnabled();
    await expectAccessible(page);
    await page
      .getByLabel("Choose an archive")
      .setInputFiles({ name: "forum.zip", mimeType: "application/zip", buffer: archive });
    const report = page.getByRole("main").getByRole("status");
    await expect(report).toContainText("Threads1Posts3Comments0Accounts2Likes3Skipped2");
    await expect(report).toContainText("whispers, which only staff could read: 1");
    await expect(report).toContainText("8.json: the file is cut off");
    await expectAccessible(page);
    expect((await page.request.get(`${site.url}/t/topic-7/7`)).status()).toBe(404);

    await page.getByRole("button", { name: "Start the import" }).click();
    await expect(page.getByRole("heading", { name: "forum.zip has been imported" })).toBeVisible();
    const old = `${site.url}/t/topic-7/7/4`;
    // A process looks once a second whether the site has old links.
    await expect
      .poll(async () => (await page.request.get(old, { maxRedirects: 0 })).status())
      .toBe(301);
    await page.goto(old);
    await expect(page.getByRole("link", { name: "bo Try oil." })).toBeVisible();
  });
});
