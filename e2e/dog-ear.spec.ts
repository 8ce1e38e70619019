import { makeThread, times } from "@/test/content";
import { expect, PASSWORD, test } from "./fixtures";
import { createReader } from "./kit/reader";

/** Scrolls some way in, leaves, and gives what was on the screen. */
async function readAndLeave(page, reader, thread) {
  await reader.open(`/t/${thread.id}`);
  await reader.scrollTo(thread.ids[50]);
  const screen = await reader.onScreen();
  await reader.open("/forums");
  return screen;
}

const offer = (page) => page.getByRole("button", { name: /^Continue at/ });

test("signed in, the dog-ear follows the reader to another device", async ({
  page,
  browser,
  admin,
  reader,
  member,
}) => {
  const thread = await makeThread(admin, 99);
  const [reading] = await readAndLeave(page, reader, thread);
  const { list } = await admin.get(thread.path);
  const saved = async () =>
    (await (await page.request.get(`/api/v1/dog-ears/${list}`)).json()).dogEar?.item;
  await expect.poll(saved).toBe(reading.id);

  const device = await browser.newPage();
  await device.request.post("/api/v1/auth/sign-in", {
    data: { handle: member, password: PASSWORD },
  });
  const there = createReader(device);
  await there.open(`/t/${thread.id}`);
  await expect(offer(device)).toHaveText(`Continue at post ${reading.position}`);
  await expect(device.locator("[data-mark=stopped]")).toBeVisible();
  await offer(device).click();
  await expect.poll(async () => (await there.onScreen())[0].id).toBe(reading.id);
  await device.close();
});

test("signed out it is kept in the browser, and a permalink does not move it", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 199);
  const [reading] = await readAndLeave(page, reader, thread);

  await reader.open(`/p/${thread.ids[150]}`);
  await expect(page.locator("[data-mark=stopped]")).toBeVisible();
  await reader.scrollBy(500);
  // Nor does a glance at the start, while the offer stands.
  for (let visit = 0; visit < 2; visit++) {
    await reader.open(`/t/${thread.id}`);
    await expect(offer(page)).toHaveText(`Continue at post ${reading.position}`);
    await reader.scrollBy(500);
  }
});

async function expectUnread(page, admin, reader) {
  const thread = await makeThread(admin, 99);
  await makeThread(admin, 3, { forum: thread.forum });
  const seen = (await readAndLeave(page, reader, thread)).at(-1).position;
  await thread.add(times(5, () => undefined));

  await reader.open(`/f/${thread.forum}`);
  await expect(page.getByText(/unread/)).toHaveText([`${105 - seen} unread`]);
  await reader.article(thread.id).getByRole("link").click();
  await page.waitForURL(/\/t\//);
  await expect.poll(async () => (await reader.onScreen())[0]?.id).toBe(thread.ids[seen]);
}

test("a forum's row counts the unread posts and links to the first, signed out", ({
  page,
  admin,
  reader,
}) => expectUnread(page, admin, reader));

test("a forum's row counts the unread posts and links to the first, signed in", ({
  page,
  admin,
  reader,
  member: _,
}) => expectUnread(page, admin, reader));
