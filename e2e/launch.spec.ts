// An owner's first hour, from an empty site to its first invited member. Nothing here goes around the pages.
import { startDogear } from "@/test/dogear";
import { picture } from "@/test/media";
import { createStores } from "@/test/stores";
import { expect, PASSWORD, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";

let stores, site;
test.beforeAll(async () => {
  stores = await createStores(JSON.parse(process.env.E2E_SETTINGS).DATABASE_URL, { redis: false });
  site = await startDogear([], stores.settings);
});
test.afterAll(async () => {
  await site?.stop();
  await stores?.remove();
});

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const field = (page, label) => page.getByLabel(label, { exact: true });

async function signUp(page, handle) {
  await field(page, "Handle").fill(handle);
  await field(page, "Password").fill(PASSWORD);
  await press(page, "Sign up");
}

async function save(page, inside) {
  const form = page.locator("form", { has: inside });
  await form.getByRole("button", { name: "Save" }).click();
  await expect(form.getByRole("status")).toHaveText("Saved.");
}

async function startThread(page, title) {
  await press(page, "New thread");
  await field(page, "Title").fill(title);
  await page.getByRole("textbox", { name: "The opening post" }).fill(`About ${title}`);
  await press(page, "Start the thread");
  await expect(page).toHaveURL(/\/t\/\d+/);
  return page.url();
}

test("an owner makes a branded, invitation-only site with a staff forum, and an invited member posts", async ({
  page,
  browser,
}) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  const open = (path) => page.goto(site.url + path);
  await open(/\/setup\?token=\S+/.exec(site.output)[0]);
  await signUp(page, "owner");
  await press(page, "Make @owner the admin");
  await expect(page).toHaveURL(`${site.url}/admin`);

  await open("/admin/site");
  await expect(field(page, "Choose a logo")).toBeEnabled();
  await field(page, "The site's name").fill("Tea Club");
  await field(page, "Who can read the site").selectOption("Members only");
  await field(page, "Sign-up").selectOption("By invitation only");
  await save(page, field(page, "Sign-up"));
  await field(page, "Accent colour").fill("#14548c");
  await save(page, field(page, "Accent colour"));
  const buffer = await picture(120, 40).png().toBuffer();
  await field(page, "Choose a logo").setInputFiles({
    name: "a.png",
    mimeType: "image/png",
    buffer,
  });
  await expect(page.locator(".brand-logo")).toBeVisible();

  await open("/admin/groups");
  await field(page, "Name").fill("Tasters");
  await field(page, "Slug").fill("tasters");
  await press(page, "Create the group");
  await expect(page.getByRole("heading", { name: "0 members" })).toBeVisible();
  await expectAccessible(page);

  const threads = {};
  for (const [name, readers] of [
    ["Office", "Staff"],
    ["Tasting", "Tasters"],
    ["News", "Everyone"],
  ]) {
    await open("/admin/forums");
    await press(page, "New forum");
    await field(page, "Name").fill(name);
    await field(page, "Slug").fill(name);
    await field(page, "Who can read it").selectOption(readers);
    await press(page, "Create the forum");
    await expect(page).toHaveURL(`${site.url}/f/${name.toLowerCase()}`);
    threads[name] = await startThread(page, `${name} matters`);
  }
  await open("/admin/forums/news");
  await field(page, "Members: Start threads").uncheck();
  await save(page, page.getByRole("table"));
  await expectAccessible(page);
  await field(page, "Slug").fill("announcements");
  await press(page.locator("form", { has: field(page, "Slug") }), "Save");
  await expect(page).toHaveURL(`${site.url}/admin/forums/announcements`);
  await open("/admin/forums");
  await press(page, "Move News up");
  await expect(page.getByRole("article")).toContainText(["Office", "News", "Tasting"]);

  await open("/moderation/invitations");
  await field(page, "Add them to a group").selectOption("Tasters");
  await press(page, "Make a link");
  const invitation = await page.locator("article code").textContent();

  const guest = await (
    await browser.newContext({ viewport: { width: 360, height: 740 } })
  ).newPage();
  await guest.goto(threads.News);
  await expect(guest).toHaveURL(/\/sign-in/);
  await expect(guest.getByRole("button", { name: "Sign in", exact: true })).toHaveCSS(
    "background-color",
    "rgb(20, 84, 140)",
  );
  await guest.goto(`${site.url}/sign-up`);
  await expect(guest.locator("main")).toContainText("only by invitation");
  await guest.goto(invitation);
  await expect(guest.locator("main")).toContainText("owner invites you to Tea Club");
  await signUp(guest, "ada");
  await expect(guest.getByRole("article")).toContainText(["News matters", "Tasting matters"]);
  await expect(guest.locator("body")).not.toContainText("Office");
  expect((await guest.goto(threads.Office)).status()).toBe(404);

  await guest.goto(`${site.url}/f/news`);
  await expect(guest).toHaveURL(`${site.url}/f/announcements`);
  await expect(guest.getByText("You cannot start threads here.")).toBeVisible();
  await expect(guest.getByRole("button", { name: "New thread" })).toHaveCount(0);
  await guest.goto(`${site.url}/f/tasting`);
  await expectAccessible(guest);
  await page.goto(await startThread(guest, "My first oolong"));
  await expect(page.getByRole("article")).toContainText("About My first oolong");

  await open("/admin/groups/tasters");
  await press(page, "Remove");
  await expect(guest.getByRole("heading", { level: 1 })).toHaveText("This thread was removed");
  await guest.context().close();
});

test("an account approves a follower, who then gets its post for followers", async ({
  page,
  member,
  browser,
  baseURL,
  writer,
}) => {
  await page.goto("/settings");
  await page.getByLabel(/^Approve my followers/).check();
  await press(page.locator("form", { has: page.getByLabel(/^Approve my followers/) }), "Save");
  await expect(page).toHaveURL(`/u/${member}`);
  await press(page, "Write");
  await expect(page.getByLabel("Who can see it")).toHaveValue("followers");
  await page.getByRole("textbox", { name: "Your post" }).fill("Between us");
  await press(page, "Post");
  await expect(page.getByRole("article")).toContainText(/Followers only.*Between us/s);

  const other = await (await browser.newContext({ baseURL })).newPage();
  await other.request.post("/api/v1/auth/sign-up", {
    data: { handle: writer.newHandle(), password: PASSWORD },
  });
  await other.goto(`/u/${member}`);
  await press(other, "Follow");
  await expect(other.getByRole("button", { name: "Withdraw request" })).toBeVisible();
  await expect(other.getByRole("article")).toHaveCount(0);

  await page.goto("/people?tab=follow-requests");
  await press(page, "Approve");
  await expect(page.getByRole("article")).toContainText("Approved");
  await other.goto("/");
  await expect(other.getByRole("article")).toContainText("Between us");
  await other.context().close();
});
