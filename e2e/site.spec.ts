import { addPosts, makeThread } from "@/test/content";
import { expect, test } from "./fixtures";
import { expectAccessible, expectLegible } from "./kit/accessible";

const RICH =
  "# Head\n\n> Quote\n\n[link](https://a.example)\n\n```\n" +
  "wide ".repeat(60) +
  "\n```\n\n| a | b |\n| - | - |\n| 1 | 2 |";

const PAPERS = { light: "rgb(246, 244, 238)", dark: "rgb(22, 21, 19)" };
const paperOf = (page) =>
  page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
const chooseTheme = (page, theme) =>
  page.evaluate((theme) => (document.documentElement.dataset.theme = theme), theme);

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test.describe(`${width} px wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 800 } });

    test("no page has a serious fault of accessibility in either theme, or scrolls sideways", async ({
      page,
      admin,
      reader,
      member,
    }) => {
      const thread = await makeThread(admin, 0);
      const [rich] = await addPosts(admin, [
        { author: "writer", thread: thread.ref, ref: `${thread.ref}-1`, body: RICH },
      ]);
      await addPosts(admin, [
        { author: "writer", parent: `${thread.ref}-1`, ref: `${thread.ref}-2`, body: RICH },
        { author: "writer", parent: `${thread.ref}-2` },
      ]);

      await page.request.post("/api/v1/posts", { data: { body: RICH, draft: true } });
      const other = colorScheme === "light" ? "dark" : "light";
      async function expectSound(what) {
        await expectAccessible(page, what);
        expect(await paperOf(page)).toBe(PAPERS[colorScheme]);
        await chooseTheme(page, other);
        expect(await paperOf(page)).toBe(PAPERS[other]);
        await expectLegible(page, `${what}, ${other}`);
        await chooseTheme(page, "auto");
      }

      for (const path of [
        "/sign-in",
        "/sign-up",
        "/setup",
        "/nowhere",
        "/leaderboard?period=all",
        `/u/${member}`,
        "/people",
        "/nearby",
        "/drafts",
        `/p/${rich}/history`,
      ]) {
        await page.goto(path);
        await expectSound(path);
      }
      await page.goto("/lab");
      for (const name of ["Scheduled batch", "Delayed source", "Turn the page", "Run all"]) {
        await page.getByRole("button", { name }).click();
      }
      await expect(page.getByRole("feed").getByText("lost").first()).toBeAttached();
      await expect(page.getByRole("table")).toBeVisible();
      await expectSound("the lab");

      await page.request.put("/api/v1/users/yedu/follow");
      await page.request.put(`/api/v1/threads/${thread.id}/watch`);
      for (const path of [
        "/",
        "/threads",
        "/unread",
        "/recommended",
        "/u/yedu/followers",
        "/forums",
        "/f/teahouse",
        "/trending",
        "/u/yedu?tab=replies&page=9",
        `/search?q=wide&thread=${thread.id}`,
        `/p/${rich}/comments?view=nested`,
        `/p/${rich}`,
      ]) {
        await reader.open(path);
        await expectSound(path);
      }

      await reader.articles.last().getByRole("button", { name: "More" }).first().click();
      await expect(page.getByRole("button", { name: "Quote" })).toBeFocused();
      await expectSound("a post's menu");
      await page.keyboard.press("Escape");
      await page.keyboard.press("r");
      await expect(page.getByLabel("Your reply")).toBeFocused();
      await page.keyboard.type("@night");
      await expect(page.getByRole("listbox")).toBeVisible();
      await expectSound("the composer");
      await page.getByRole("button", { name: "Cancel" }).click();
      await page.keyboard.press("g");
      await expectSound("the scrubber");
    });
  });
}

test.describe("in a Chinese browser in Shanghai", () => {
  test.use({ locale: "zh-CN", timezoneId: "Asia/Shanghai" });

  test("the page, its times and its errors are in Chinese, until another language is chosen", async ({
    page,
    admin,
    reader,
  }) => {
    const thread = await makeThread(admin, 30);
    await reader.open(`/t/${thread.id}`);
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /第 1 条，共 31 条/);
    const time = reader.articles.first().locator("time");
    await expect(time).toHaveText("2024年1月1日");
    await time.hover();
    await expect(time).toHaveAttribute("title", "2024年1月1日 08:00");

    await page.getByRole("link", { name: "登录" }).click();
    await page.getByLabel("用户名").fill("nobody_at_all");
    await page.getByLabel("密码").fill("not the one");
    await page.getByRole("button", { name: "登录" }).click();
    await expect(page.locator("form").getByRole("alert")).toHaveText("用户名或密码不正确。");

    await page.getByRole("button", { name: "菜单" }).click();
    await page.getByLabel("语言").selectOption("English");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sign in");
  });
});

test("a page has a title, Open Graph tags, and a canonical link without the pin", async ({
  page,
  baseURL,
  admin,
}) => {
  const thread = await makeThread(admin, 30);
  const { pin } = await admin.get(thread.path);
  await page.goto(`/t/${thread.id}?page=2&pin=${pin}`);

  await expect(page).toHaveTitle(`About ${thread.ref} · Dogear`);
  await expect(page.locator("head link[rel=canonical]")).toHaveAttribute(
    "href",
    `${baseURL}/t/${thread.id}?page=2`,
  );
  await expect(page.locator('head meta[property="og:title"]')).toHaveAttribute(
    "content",
    `About ${thread.ref}`,
  );
  await expect(page.locator('head meta[property="og:description"]')).toHaveAttribute(
    "content",
    "Post 19",
  );
  await expect(page).toHaveURL(`/t/${thread.id}?page=2`);
});

test("the Atom feeds and the sitemap are well-formed, whatever was written", async ({
  page,
  baseURL,
  admin,
}) => {
  const awkward = "a ]]> b ]]> <b>&amp; \u0001";
  const { forum, id: longId } = await makeThread(admin, 20);
  const [threadId, postId] = await addPosts(admin, [
    { type: "thread", forum, author: forum, title: awkward, body: awkward },
    { author: forum, body: awkward },
  ]);

  async function textsIn(url, selector) {
    const xml = await (await page.request.get(url)).text();
    return page.evaluate(
      ([xml, selector]) => {
        const parsed = new DOMParser().parseFromString(xml, "application/xml");
        return [...parsed.querySelectorAll(`parsererror, ${selector}`)].map(
          (node) => node.textContent,
        );
      },
      [xml, selector],
    );
  }

  for (const [path, first] of [
    [`/f/${forum}`, `/t/${threadId}`],
    [`/u/${forum}`, `/p/${postId}`],
  ]) {
    await page.goto(path);
    const feed = await page.locator('link[type="application/atom+xml"]').getAttribute("href");
    expect((await textsIn(feed, "entry > id"))[0]).toBe(baseURL + first);
    expect((await textsIn(feed, "entry > title"))[0]).toContain("&lt;b&gt;");
  }
  const sitemap = (await textsIn("/sitemap.xml", "loc")).find((url) => url.includes(forum));
  const listed = await textsIn(sitemap, "loc");
  expect(listed).toContain(`${baseURL}/t/${threadId}`);
  expect(listed.filter((url) => url.includes("page="))).toEqual([`${baseURL}/t/${longId}?page=2`]);
  expect((await page.request.get("/u/a%00/feed.atom")).status()).toBe(400);
});
