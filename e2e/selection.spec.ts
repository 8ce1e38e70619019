import { makeThread, minute } from "@/test/content";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";
import { choose } from "./kit/menus";

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

test.beforeEach(({ context }) =>
  context.setExtraHTTPHeaders({ authorization: `Bearer ${process.env.E2E_ADMIN_TOKEN}` }),
);

test("a moderator takes down posts by keyboard and undoes it, edits one, and marks it as the answer", async ({
  page,
  admin,
  reader,
}) => {
  const { id, ids, forum } = await makeThread(admin, 3);
  await admin.send("PATCH", `/forums/${forum}`, { marksAnswers: true });
  await reader.open(`/t/${id}`);
  await press(page, "Thread menu");
  await press(page, "Select posts");
  await expect(page.getByText("0 selected")).toBeVisible();
  await reader.article(ids[1]).focus();
  for (const key of "xjxa") await page.keyboard.press(key);
  await expect(page.getByRole("button", { name: "Move", exact: true })).toBeFocused();
  await expectAccessible(page);
  await press(page, "Take down");
  await page.keyboard.type("Off topic\n");
  await expect(page.locator("[data-state=gone]")).toHaveCount(2);
  await press(page, "Undo");
  await expect(page.locator("[data-state=gone]")).toHaveCount(0);

  const reply = reader.article(ids[3]);
  await choose(reply, "Edit as a moderator");
  await page.getByLabel("The post's text").fill("Turn it off and on");
  await page.getByLabel("Why?").fill("Removed a phone number");
  await press(reply, "Save");
  await expect(reply).toContainText("Edited by a moderator: Removed a phone number");
  await choose(reply, "Mark as the answer");
  const answer = reader.article(id).getByRole("region", { name: "Answer" });
  await expect(answer).toContainText("Turn it off and on");
  await reader.open(`/t/${id}`);
  await expect(answer).toContainText("Turn it off and on");
});

test("on a phone, a moderator merges two threads, and the old address leads to the merged post", async ({
  page,
  admin,
  reader,
}) => {
  const kept = await makeThread(admin, 1);
  const merged = await makeThread(admin, 0, { forum: kept.forum, publishedAt: minute(5) });
  await page.setViewportSize({ width: 360, height: 700 });
  await reader.open(`/f/${kept.forum}`);
  await press(page, "Forum menu");
  await press(page, "Select threads");
  for (const { id } of [merged, kept]) await reader.article(id).getByRole("checkbox").check();
  await press(page, "Merge");
  await expect(page.getByLabel("The thread that stays")).toHaveValue(`/t/${kept.id}`);
  await press(page, "Merge");
  await expect(reader.article(merged.id)).toHaveAttribute("data-state", "gone");

  await page.goto(`/t/${merged.id}`);
  await expect(page).toHaveURL(new RegExp(`/t/${kept.id}`));
  await expect(reader.articles).toHaveCount(3);
});
