import { expect, test } from "./fixtures";
import { holdRequests } from "./kit/hold-requests";
import { choose } from "./kit/menus";

const button = (article, name) => article.getByRole("button", { name });
const likesIn = (article) => button(article, "Like");

test("a member likes, bookmarks and shares, and finds each again", async ({
  page,
  context,
  baseURL,
  admin,
  reader,
  writer,
  member,
}) => {
  const profile = await writer.profile(3);
  const id = profile.ids[1];
  const post = reader.article(id);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await reader.open(profile.url);

  await button(post, "Like").click();
  await expect(likesIn(post)).toHaveText("1");
  await writer.like(id, 2);
  await expect(likesIn(post)).toHaveText("3");
  await button(post, "Bookmark").click();
  await choose(post, "Copy link");
  await expect(page.getByText("Link copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${baseURL}/p/${id}`);
  await expect
    .poll(async () => (await admin.get(`/posts/${id}`)).post.counts)
    .toMatchObject({ likes: 3, bookmarks: 1, shares: 1, views: 1 });

  await choose(post, "3 likes: see who");
  await expect(reader.articles).toHaveCount(3);
  await expect(reader.articles.last()).toContainText(`@${member}`);

  await reader.open("/bookmarks");
  expect(await reader.loadedIds()).toEqual([id]);
  await expect(button(post, "Like")).toHaveAttribute("aria-pressed", "true");
  await button(post, "Like").click();
  await expect(likesIn(post)).toHaveText("2");

  await button(post, "Bookmark").click();
  await button(page, "Undo").click();
  await expect(button(page, "Undo")).toBeHidden();
  await reader.open("/bookmarks");
  expect(await reader.loadedIds()).toEqual([id]);
});

test("a like stays while the next page loads, and one that is refused is taken back", async ({
  page,
  reader,
  writer,
  member: _,
}) => {
  const profile = await writer.profile(60);
  const [kept, refused] = [profile.ids[18], profile.ids[19]].map(reader.article);
  const letThrough = await holdRequests(page, /cursor=/);
  await page.route(`**/posts/${profile.ids[19]}/like`, (route) => route.abort());
  await reader.open(profile.url);

  await button(kept, "Like").click();
  await expect(page.getByRole("feed")).toHaveAttribute("aria-busy", "true");
  await button(refused, "Like").click();
  await expect(page.getByRole("alert").filter({ hasText: "cannot be reached" })).toBeVisible();
  letThrough();
  await expect(reader.article(profile.ids[20])).toBeAttached();

  await expect(button(kept, "Like")).toHaveAttribute("aria-pressed", "true");
  await expect(likesIn(kept)).toHaveText("1");
  await expect(button(refused, "Like")).toHaveAttribute("aria-pressed", "false");
  await expect(likesIn(refused)).toHaveText("");
});

test("a visitor is led to sign in, and can still copy a link without a clipboard", async ({
  page,
  baseURL,
  reader,
  writer,
}) => {
  const { url, ids } = await writer.profile(1);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "clipboard", { value: undefined }),
  );
  await reader.open(url);
  await choose(reader.articles, "Copy link");
  await expect(page.getByLabel("The link, to copy")).toHaveValue(`${baseURL}/p/${ids[0]}`);
  await page.getByRole("link", { name: "Like", exact: true }).click();
  await expect(page).toHaveURL(`/sign-in?next=${encodeURIComponent(url)}`);
});

test("a liked post is trending, and its author sees their rank", async ({
  page,
  admin,
  reader,
  writer,
  member,
}) => {
  const { post } = await (
    await page.request.post("/api/v1/posts", { data: { body: "Hello" } })
  ).json();
  await writer.like(post.id, 70);
  await expect.poll(async () => (await admin.get("/trending")).items[0].id).toBe(post.id);

  await page.goto("/");
  await page
    .getByRole("navigation", { name: "Sections" })
    .getByRole("link", { name: "Explore" })
    .click();
  await expect(reader.articles.first()).toHaveAttribute("data-id", post.id);

  await page
    .getByRole("navigation", { name: "Explore" })
    .getByRole("link", { name: "Leaderboard" })
    .click();
  await page.getByRole("link", { name: "All time" }).click();
  await expect(page).toHaveURL(/period=all/);
  const rank = await page
    .getByRole("row", { name: member })
    .getByRole("cell")
    .first()
    .textContent();
  await expect(page.getByRole("region", { name: "Your rank" })).toHaveText(
    `You are #${rank}, with 70 points.`,
  );
});
