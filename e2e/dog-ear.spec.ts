import { makeProfile, makeThread, times } from "@/test/content";
import { expect, PASSWORD, test } from "./fixtures";
import { createReader } from "./kit/reader";

/** The last post whose end shows above the bottom bar. */
const lastRead = (page) =>
  page.evaluate(() => {
    const bar = document.querySelector("nav[aria-label=Pages]").closest("[data-cover]");
    const rows = [...document.querySelectorAll("[role=feed] > article")];
    const isClear = (row) =>
      row.getBoundingClientRect().bottom - 16 <= bar.getBoundingClientRect().top;
    return Number(rows.findLast(isClear).ariaPosInSet);
  });

/** Scrolls some way in and leaves. Gives the post at the top, and the position of the first unread post. */
async function readAndLeave(page, reader, thread) {
  await reader.open(`/t/${thread.id}`);
  await reader.scrollTo(thread.ids[50]);
  const [top] = await reader.onScreen();
  const unread = (await lastRead(page)) + 1;
  await reader.open("/forums");
  return { top, unread };
}

async function expectUnreadCount(page, reader, thread, count) {
  await reader.open(`/f/${thread.forum}`);
  await expect(page.getByRole("img", { name: /unread/ })).toHaveText([String(count)]);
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
  const { top, unread } = await readAndLeave(page, reader, thread);
  const { list } = await admin.get(thread.path);
  const saved = async () =>
    (await (await page.request.get(`/api/v1/dog-ears/${list}`)).json()).dogEar?.item;
  await expect.poll(saved).toBe(top.id);

  const device = await browser.newPage();
  await device.request.post("/api/v1/auth/sign-in", {
    data: { handle: member, password: PASSWORD },
  });
  const there = createReader(device);
  await there.open(`/t/${thread.id}`);
  await expect(offer(device)).toHaveText(`Continue at post ${unread}`);
  await expect(device.locator("[data-mark=stopped]")).toBeVisible();
  await offer(device).click();
  await expect.poll(async () => (await there.onScreen())[0].position).toBe(unread);
  await device.close();
});

test("signed out it is kept in the browser, and a permalink does not move it", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 199);
  const { unread } = await readAndLeave(page, reader, thread);

  await reader.open(`/p/${thread.ids[150]}`);
  await expect(page.locator("[data-mark=stopped]")).toBeVisible();
  await reader.scrollBy(500);
  // Nor does a glance at the start, while the offer stands.
  for (let visit = 0; visit < 2; visit++) {
    await reader.open(`/t/${thread.id}`);
    await expect(offer(page)).toHaveText(`Continue at post ${unread}`);
    await reader.scrollBy(500);
  }
});

test("in a list with no unread count, the reader comes back to where they stopped", async ({
  page,
  admin,
  reader,
}) => {
  const profile = await makeProfile(admin, 100);
  await reader.open(`/u/${profile.handle}`);
  await reader.scrollTo(profile.ids[50]);
  const [top] = await reader.onScreen();
  await reader.open(`/u/${profile.handle}`);
  await offer(page).click();
  await expect.poll(async () => (await reader.onScreen())[0].id).toBe(top.id);
});

for (const isSignedIn of [false, true]) {
  test.describe(isSignedIn ? "signed in" : "signed out", () => {
    if (isSignedIn) test.beforeEach(({ member: _ }) => undefined);

    test("the forum's row and the thread's address both lead to the first unread post", async ({
      page,
      admin,
      reader,
    }) => {
      const thread = await makeThread(admin, 99);
      await makeThread(admin, 3, { forum: thread.forum });
      const { unread } = await readAndLeave(page, reader, thread);
      await thread.add(times(5, () => undefined));

      await reader.open(`/t/${thread.id}`);
      await expect(offer(page)).toHaveText(`Continue at post ${unread}`);
      await expectUnreadCount(page, reader, thread, 106 - unread);
      await reader.article(thread.id).getByRole("heading").getByRole("link").click();
      await page.waitForURL(/\/t\//);
      await expect.poll(async () => (await reader.onScreen())[0]?.position).toBe(unread);
    });

    test("a post behind the bottom bar is not read, and a look at the last page reads nothing", async ({
      page,
      admin,
      reader,
    }) => {
      const thread = await makeThread(admin, 99);
      await reader.open(`/t/${thread.id}`);
      await reader.scrollTo(thread.ids[33], { step: 200 });
      const { y: top } = await reader.article(thread.ids[36]).boundingBox();
      const { y: bar } = await page.locator(".list-bar").boundingBox();
      await reader.scrollBy(top - bar - 12);
      await reader.jumpTo(5);
      await reader.scrollTo(thread.ids.at(-1));
      await expectUnreadCount(page, reader, thread, 64);

      await reader.open(`/t/${thread.id}?page=last`);
      await reader.scrollTo(thread.ids.at(-1));
      await expectUnreadCount(page, reader, thread, 64);
    });
  });
}

test("a reloaded permalink, a link to a page and the newest posts are looks too", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 199);
  await reader.open(`/p/${thread.ids[80]}`);
  await reader.scrollBy(-200);
  await reader.reload();
  await reader.open(`/t/${thread.id}?page=7`);
  await reader.open(`/t/${thread.id}?order=newest`);
  await reader.scrollTo(thread.ids[160]);

  await reader.open(`/t/${thread.id}`);
  await expectUnreadCount(page, reader, thread, 200 - (await lastRead(page)));
});

test("a jump on a first visit marks the place that it left", async ({ page, admin, reader }) => {
  const thread = await makeThread(admin, 199);
  await reader.open(`/t/${thread.id}`);
  await reader.scrollTo(thread.ids[30]);
  await expect(page.locator("[data-mark=stopped]")).toBeHidden();
  await reader.jumpTo(8);
  await expect(page.locator("[data-mark=stopped]")).toBeVisible();
});

test("a reader who jumps ahead and reads on for more than a page has moved their place", async ({
  page,
  admin,
  reader,
}) => {
  const thread = await makeThread(admin, 199);
  await reader.open(`/t/${thread.id}`);
  await reader.jumpTo(5);
  await reader.scrollTo(thread.ids[110]);
  await expectUnreadCount(page, reader, thread, 200 - (await lastRead(page)));
});
