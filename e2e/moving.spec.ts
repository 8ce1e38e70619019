import { buffer, text } from "node:stream/consumers";
import { outbox, STATUSES, toot } from "@/test/archives";
import { picture } from "@/test/media";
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
