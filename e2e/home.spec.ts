import { addPosts, uniqueName } from "@/test/content";
import { expect, expectExactlyOnce, test, times } from "./fixtures";
import { choose } from "./kit/menus";

const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Two followed accounts, and their posts, newest first, half an hour apart. The horizon is at the 48th. */
async function fillHome(page, admin, count) {
  const authors = times(2, () => uniqueName("author"));
  const ids = await addPosts(
    admin,
    times(count, (index) => ({
      author: authors[index % 2],
      publishedAt: hoursAgo(0.25 + index / 2),
    })),
  );
  for (const author of authors) await page.request.put(`/api/v1/users/${author}/follow`);
  return { authors, ids };
}

// Every test here is signed in.
test.beforeEach(({ member }) => expect(member).toBeTruthy());

test("home scrolls across its horizon with each post once, while followed accounts post", async ({
  page,
  admin,
  reader,
}) => {
  const { authors, ids } = await fillHome(page, admin, 100);
  await reader.open("/");
  await expect(reader.articles.first()).toHaveAttribute("aria-setsize", "-1");

  const arrived = [];
  async function meanwhile(turn) {
    if (turn % 5 === 1)
      arrived.unshift(...(await addPosts(admin, [{ author: authors[turn % 2] }])));
  }
  expectExactlyOnce(await reader.scrollTo(ids.at(-1), { meanwhile }), ids);
  const [reading] = await reader.onScreen();
  expect(await reader.takeArrivals(arrived.length)).toEqual(arrived);
  await reader.expectAt(reading);
});

test("home keeps its reader's place through a reload, offers it on the next visit, and goes to a date", async ({
  page,
  admin,
  reader,
}) => {
  const { ids } = await fillHome(page, admin, 150);
  await reader.open("/");
  await reader.scrollTo(ids[60]);
  const [reading] = await reader.onScreen();
  await page.reload();
  await reader.expectAt(reading);

  const { list } = await (await page.request.get("/api/v1/home")).json();
  const saved = async () =>
    (await (await page.request.get(`/api/v1/dog-ears/${list}`)).json()).dogEar?.item;
  await expect.poll(saved).toBe(reading.id);
  await reader.open("/latest");
  await reader.open("/");
  await button(page, "Continue where you stopped").click();
  await expect.poll(async () => (await reader.onScreen())[0].id).toBe(reading.id);

  const day = await page.evaluate(() =>
    new Date(Date.now() - 2 * 86_400_000).toLocaleDateString("sv"),
  );
  await page.getByRole("textbox", { name: "Go to date" }).fill(day);
  await page.keyboard.press("Enter");
  await page.waitForURL(/date=/);
  await reader.settle();
  const { items } = await (
    await page.request.get(`/api/v1/home${new URL(page.url()).search}`)
  ).json();
  expect(ids.indexOf(items[0].id)).toBeGreaterThan(40);
  expect((await reader.onScreen())[0].id).toBe(items[0].id);
});

test("a member follows, reposts, quotes and mutes, and finds the mute again", async ({
  page,
  admin,
  reader,
  member,
}) => {
  const author = uniqueName("author");
  const [id] = await addPosts(admin, [{ author, body: `Hello #${author}` }]);
  await reader.open(`/u/${author}`);
  await button(page, "Follow").click();
  await page.getByRole("link", { name: "1 follower" }).click();
  await expect(reader.articles).toContainText([`@${member}`]);

  await reader.open("/");
  await button(reader.article(id), "Repost").click();
  await expect(button(reader.article(id), "Repost (1)")).toHaveText("1");
  await choose(reader.article(id), "Quote");
  await page.getByLabel("Your post, quoting this one").fill("Look at this");
  await button(reader.article(id), "Post").click();
  await expect(reader.articles).toContainText([/Look at this.*Hello/s, /Hello/]);
  await reader
    .article(id)
    .getByRole("link", { name: `#${author}` })
    .click();
  await expect(page.getByRole("heading", { name: `#${author}` })).toBeVisible();
  await reader.open(`/u/${member}`);
  await expect(reader.articles.last()).toContainText(`${member} reposted`);

  await reader.open(`/u/${author}`);
  await button(page, "More about this account").click();
  await button(page, "Block").click();
  await expect(page.getByText(`You blocked @${author}.`)).toBeVisible();
  await button(page, "Undo").click();
  await expect(button(page, "Unfollow")).toBeVisible();
  await reader.settle();
  await button(page, "More about this account").click();
  await button(page, "Mute").click();
  await expect(button(page, "Undo")).toBeVisible();
  await expect(reader.article(id)).toHaveText("This post is hidden.");
  await reader.open("/people?tab=mutes");
  await button(reader.articles, "Unmute").click();
  await expect(button(reader.articles, "Unmute")).toBeHidden();
  await reader.open("/");
  await expect(reader.article(id)).toContainText("Hello");
});

test("a post with a place is found nearby, and the exact place never leaves the browser", async ({
  page,
  context,
  reader,
}) => {
  await context.grantPermissions(["geolocation"]);
  await context.setGeolocation({ latitude: -33.856784, longitude: 151.215297 });
  const sent = [];
  page.on("request", (request) => sent.push(request.url() + request.postData()));

  await reader.open("/?tab=following");
  await button(page, "Write").click();
  await page.getByLabel("Your post").fill("By the harbour");
  const attach = page.getByLabel("Show where I am");
  await attach.click();
  await expect(attach).toBeChecked();
  await button(page, "Post").click();
  await expect(reader.articles).toContainText(["near -33.86, 151.22"]);

  await page.goto("/nearby");
  await button(page, "Use my location").click();
  await page.waitForURL(/latitude=-33.86/);
  await expect(reader.articles).toContainText(["By the harbour"]);
  expect(sent.join()).not.toContain("33.856");
});
