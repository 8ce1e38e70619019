import { randomInt, randomUUID } from "node:crypto";
import { devices } from "@playwright/test";
import jsQR from "jsqr";
import pg from "pg";
import sharp from "sharp";
import { codeSentTo, otherThan } from "@/test/outside";
import { hasMailpit } from "@/test/programs";
import { expect, PASSWORD, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";
import { accountButton } from "./kit/menus";

const inboxes = () => JSON.parse(process.env.E2E_INBOXES);
const button = (page, name) => page.getByRole("button", { name, exact: true });
const alertOf = (page) => page.getByRole("main").getByRole("alert");
const row = (page, text) => page.getByRole("listitem").filter({ hasText: text });
const expectSignedIn = (page, handle) => expect(accountButton(page)).toContainText(`@${handle}`);

async function askForCode(page, address) {
  await expect(button(page, "Send a code")).toBeEnabled();
  await page.getByLabel(/E-mail address|Phone number/).fill(address);
  await button(page, "Send a code").click();
  await expect(page.getByText(`on its way to ${address}`)).toBeVisible();
  return codeSentTo(inboxes(), address);
}

async function giveCode(page, code, verb = "Sign in") {
  await page.getByLabel("Code", { exact: true }).fill(code);
  const answered = page.waitForResponse((it) =>
    /sign-in\/code|password-reset|me\/address/.test(it.url()),
  );
  await button(page, verb).click();
  await answered;
}

async function chooseHandle(page, handle) {
  await expect(page.getByRole("heading", { name: "Welcome" })).toBeVisible();
  await page.getByLabel("Handle").fill(handle);
  await button(page, "Sign up").click();
  await expectSignedIn(page, handle);
}

/** Brings the end of one code forward, instead of waiting for it. */
async function expire(table, where, value) {
  const { DATABASE_URL } = JSON.parse(process.env.E2E_SETTINGS);
  test.skip(!DATABASE_URL, "What follows needs Postgres.");
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await client
    .query(`update ${table} set expires_at = now() where ${where}`, [value])
    .finally(() => client.end());
}

for (const [kind, address] of [
  ["e-mail", `${randomUUID()}@mail.example`],
  ["phone", `+4477${randomInt(1e8, 1e9)}`],
]) {
  test(`a code by ${kind} signs up and in; one that is wrong, used, guessed at or old says so`, async ({
    page,
    writer,
  }) => {
    test.skip(kind === "e-mail" && !hasMailpit, "No Mailpit.");
    const handle = writer.newHandle();
    await page.goto("/sign-in?next=/leaderboard");
    await page.getByRole("link", { name: "E-mail or phone" }).click();
    const first = await askForCode(page, address);
    await giveCode(page, otherThan(first));
    await expect(alertOf(page)).toHaveText("That code is wrong, or has been used.");
    await giveCode(page, first);
    await chooseHandle(page, handle);
    await expect(page).toHaveURL("/leaderboard");

    await page.context().clearCookies();
    await page.goto("/sign-in?way=code&next=/settings");
    const second = await askForCode(page, address);
    await giveCode(page, first === second ? otherThan(second) : first);
    await expect(alertOf(page)).toHaveText("That code is wrong, or has been used.");
    for (let guess = 0; guess < 4; guess++) await giveCode(page, otherThan(second));
    await giveCode(page, second);
    await expect(alertOf(page)).toContainText("too many wrong codes");

    async function askAgain() {
      await Promise.all([
        page.waitForResponse(/auth\/codes/),
        button(page, "Send a new code").click(),
      ]);
      return codeSentTo(inboxes(), address);
    }
    const third = await askAgain();
    await expire("auth_verifications", "strpos(identifier, $1) > 0", address);
    await giveCode(page, third);
    await expect(alertOf(page)).toContainText("has expired");
    await giveCode(page, await askAgain());
    await expectSignedIn(page, handle);
  });
}

test("a provider signs someone up and in, and a refusal there is explained", async ({
  page,
  writer,
}) => {
  const handle = writer.newHandle();
  let claims = "";
  await page.route(/\/authorize\?(?!.*&as=)/, (route) => {
    const location = `${route.request().url()}&${new URLSearchParams({ as: claims })}`;
    return route.fulfill({ status: 302, headers: { location } });
  });
  await page.goto("/sign-in?next=/leaderboard");
  await button(page, "Continue with Acme").click();
  await expect(alertOf(page)).toHaveText("The provider did not let you through.");
  await expectAccessible(page);

  claims = JSON.stringify({ sub: randomUUID(), name: "Ada of Acme" });
  await button(page, "Continue with Acme").click();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Ada of Acme");
  await chooseHandle(page, handle);
  await expect(page).toHaveURL("/leaderboard");

  await page.context().clearCookies();
  await page.goto("/sign-in?next=/settings/security");
  await button(page, "Continue with Acme").click();
  await expect(row(page, "Acme")).toContainText("Linked");
  await button(row(page, "Staff"), "Link").click();
  await expect(row(page, "Staff")).toContainText("Linked");
});

test("a member adds an address and a token, and resets a forgotten password with the one, which revokes the other", async ({
  page,
  member,
  request,
}) => {
  const address = hasMailpit ? `${member}@mail.example` : `+4477${randomInt(1e8, 1e9)}`;
  await page.goto("/settings/security");
  await page.getByLabel("What it is for").fill("A bot");
  await button(page, "Make a token").click();
  const headers = {
    authorization: `Bearer ${await row(page, "A bot").locator("code").textContent()}`,
  };
  expect((await request.get("/api/v1/me", { headers })).status()).toBe(200);
  await button(row(page, hasMailpit ? "E-mail" : "Phone"), "Add").click();
  await giveCode(page, await askForCode(page, address), "Verify");
  await expect(row(page, address).getByRole("button", { name: "Remove" })).toBeVisible();
  await expectAccessible(page);

  await page.context().clearCookies();
  await page.goto("/sign-in");
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  const code = await askForCode(page, address);
  await page.getByLabel("New password").fill("a new password");
  await giveCode(page, code, "Set the password");
  await expectSignedIn(page, member);
  const signIn = async (password) =>
    (await request.post("/api/v1/auth/sign-in", { data: { handle: member, password } })).status();
  expect((await request.get("/api/v1/me", { headers })).status()).toBe(401);
  expect([await signIn(PASSWORD), await signIn("a new password")]).toEqual([401, 200]);
});

test("a phone lets a desktop in by its QR code, and both see each step", async ({
  page: phone,
  member,
  browser,
}) => {
  const context = await browser.newContext({ userAgent: devices["Desktop Firefox"].userAgent });
  const desktop = await context.newPage();
  const status = desktop.getByRole("main").getByRole("status");
  await phone.setViewportSize({ width: 375, height: 700 });

  /** Reads the picture, as a camera would. */
  async function scan() {
    await expect(status).toContainText("Scan this");
    const picture = sharp(
      await desktop.getByRole("img", { name: /QR code/ }).screenshot(),
    ).ensureAlpha();
    const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
    await phone.goto(jsQR(new Uint8ClampedArray(data), info.width, info.height).data);
    await expect(status).toHaveText("Scanned. Confirm on your phone.");
    await expect(phone.getByText("Firefox on Windows")).toBeVisible();
  }

  await desktop.goto("/sign-in?way=qr&next=/settings/security");
  await scan();
  await button(phone, "Refuse").click();
  await expect(status).toHaveText("Refused on the phone.");

  await button(desktop, "Show a new code").click();
  await scan();
  await expectAccessible(phone);
  await button(phone, "Let it in").click();
  await expectSignedIn(desktop, member);
  await expect(desktop.getByRole("link", { name: "Sign in again" })).toBeVisible();
  await phone.reload();
  await expect(alertOf(phone)).toContainText("has been used");

  await phone.goto("/settings/security");
  await button(row(phone, "Firefox on Windows"), "Sign it out").click();
  await expect(row(phone, "Firefox on Windows")).toHaveCount(0);
  await desktop.reload();
  await desktop.getByRole("link", { name: "QR code" }).click();
  await scan();
  await expire("qr_codes", "code = $1", phone.url().split("/").at(-1));
  for (const page of [phone, desktop])
    await expect(page.getByText("This code has expired.")).toBeVisible();
  await context.close();
});

// One has a nonce. The other is shared among visitors, and has hashes.
for (const path of ["/sign-in", "/forums"]) {
  test(`markup that got into ${path} could run no script`, async ({ browser }) => {
    const page = await browser.newPage();
    await page.goto(path);
    const broken = await page.evaluate(() => {
      document.body.insertAdjacentHTML(
        "beforeend",
        '<img src="data:," onerror="window.hasRun = true">',
      );
      return new Promise((resolve) =>
        document.addEventListener("securitypolicyviolation", (event) =>
          resolve(event.effectiveDirective),
        ),
      );
    });
    expect([broken, await page.evaluate(() => window.hasRun)]).toEqual([
      "script-src-attr",
      undefined,
    ]);
    await page.close();
  });
}
