// These settings change every page, so the test has a site of its own.
import { createClient } from "@/test/client";
import { startDogear, tokenFor } from "@/test/dogear";
import { picture } from "@/test/media";
import { createStores } from "@/test/stores";
import { expect, test } from "./fixtures";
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

test("an owner gives a site its look and its rules, and switches its timeline off", async ({
  page,
}) => {
  const token = await tokenFor(stores.settings, "root", "--role", "admin");
  const admin = createClient(site.url, token);
  await admin.send("POST", "/forums", { slug: "tea", name: "Green tea" });
  const open = (path) => page.goto(site.url + path);
  async function saveFormOf(field) {
    const form = page.locator("form", { has: field });
    await form.getByRole("button", { name: "Save" }).click();
    await expect(form.getByRole("status")).toHaveText("Saved.");
  }
  async function fill(label, text) {
    await page.getByLabel(label, { exact: true }).fill(text);
    await saveFormOf(page.getByLabel(label, { exact: true }));
  }

  await page.setExtraHTTPHeaders({ authorization: `Bearer ${token}` });
  await open("/admin");
  await expect(page.getByText("1 of 13 done")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Add an icon" }).click();
  const buffer = await picture().png().toBuffer();
  await expect(page.getByLabel("Choose an icon")).toBeEnabled();
  await page
    .getByLabel("Choose an icon")
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await expect(page.getByRole("button", { name: "Remove the icon" })).toBeVisible();
  await fill("Description", "All about tea");
  await fill("Accent colour", "ffff00");
  await page.getByLabel("Landing page").selectOption("Forums");
  await fill("Welcome text", "Take a *seat*");
  await page.getByLabel(/^Timeline/).uncheck();
  await saveFormOf(page.getByLabel(/^Timeline/));
  await expect(page.locator(".rail").getByRole("link", { name: "Home" })).toBeHidden();
  await expect(page.getByRole("button", { name: "Write" })).toBeHidden();
  await expectAccessible(page);
  await open("/admin/pages");
  await expect(page.getByRole("button", { name: "Save" }).first()).toBeEnabled();
  await fill("How members should behave", "1. Be **kind**");

  await page.setExtraHTTPHeaders({});
  await open("/");
  await expect(page.locator("main")).toContainText(/Take a seat.*Green tea/s);
  await expect(page.locator('meta[name="description"]')).toHaveAttribute(
    "content",
    "All about tea",
  );
  await expect(page.locator('link[rel="icon"]')).toHaveAttribute("href", /site\/favicon\.png/);
  await expect(page.locator(".brand img")).toHaveJSProperty("naturalWidth", 96);
  const signUp = page.locator("main").getByRole("link", { name: "Sign up" });
  await expect(signUp).toHaveCSS("background-color", /rgb\((\d+), \1, 0\)/);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(signUp).toHaveCSS("background-color", "rgb(255, 255, 0)");

  await signUp.click();
  await expect(page.getByRole("region", { name: "Community rules" })).toContainText("Be kind");
  await page.getByRole("link", { name: "Community rules" }).click();
  await expect(page.locator("article li strong")).toHaveText("kind");
  expect((await open("/terms")).status()).toBe(404);
  expect((await open("/latest")).status()).toBe(404);
  await expect(page.getByText("The timeline is switched off on this site.")).toBeVisible();

  await admin.send("PATCH", "/site", { access: "members" });
  await open("/");
  await expect(page).toHaveURL(/sign-in/);
  await expect(page.locator("main")).toContainText("Take a seat");
  const icon = await page.locator(".brand img").getAttribute("src");
  expect((await page.request.get(site.url + icon)).headers()["content-type"]).toBe("image/png");
});
