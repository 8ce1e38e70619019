import { appCode } from "@/test/authenticators";
import { createClient } from "@/test/client";
import { runDogear, startDogear, tokenFor } from "@/test/dogear";
import { freePort } from "@/test/servers";
import { createStores } from "@/test/stores";
import { expect, PASSWORD, test } from "./fixtures";
import { expectAccessible } from "./kit/accessible";
import { accountButton } from "./kit/menus";

const button = (page, name) => page.getByRole("button", { name, exact: true });

// A site of its own: passkeys need a host name, and the shared site has mail.
test("an invited moderator is led to a second factor, and signs in with it, with a passkey, and after a reset", async ({
  page,
  context,
}) => {
  const { settings, remove } = await createStores(undefined, { redis: false });
  const PORT = String(await freePort());
  const url = `http://localhost:${PORT}`;
  const site = await startDogear([], { ...settings, PORT, DOGEAR_URL: url });
  async function givePassword() {
    await context.clearCookies();
    await page.goto(`${url}/sign-in?next=/moderation/members?q=roo`);
    await page.getByLabel("Handle").fill("@ada ");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign in").click();
  }

  try {
    const admin = createClient(site.url, await tokenFor(settings, "root", "--role", "admin"));
    await admin.send("PATCH", "/site", { signUp: "closed" });
    await admin.send("PATCH", "/sign-in-rules", { staffNeedSecondFactor: true });
    const { invitation } = await admin.send("POST", "/invitations");

    await page.goto(`${url}/sign-in`);
    await expect(page.getByRole("main").getByRole("link")).toHaveText(["Password", "QR code"]);
    await page.goto(invitation.url);
    await expect(page.getByText("root invites you to Dogear.")).toBeVisible();
    await expect(page.getByRole("link", { name: "Use a code" })).toHaveCount(0);
    await page.getByLabel("Handle").fill("ada");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign up").click();
    await expect(accountButton(page)).toContainText("@ada");

    await admin.send("PUT", "/users/ada/role", { role: "moderator" });
    await page.goto(`${url}/moderation`);
    await expect(page.getByRole("link", { name: /Set up a second factor/ })).toBeVisible();
    await expect(page.getByText("Phone", { exact: true })).toHaveCount(0);
    await button(page, "Set up").click();
    const secret = await page.locator("#second-factor code").textContent();
    await expectAccessible(page);
    await page.getByLabel("Code from your app").fill(appCode(secret));
    await button(page, "Turn on").click();
    await expect(
      page.getByRole("list", { name: "Recovery codes" }).getByRole("listitem"),
    ).toHaveCount(10);

    const device = await context.newCDPSession(page);
    await device.send("WebAuthn.enable");
    await device.send("WebAuthn.addVirtualAuthenticator", {
      options: {
        protocol: "ctap2",
        transport: "internal",
        hasResidentKey: true,
        hasUserVerification: true,
        isUserVerified: true,
      },
    });
    await button(page, "Add a passkey").click();
    await page.getByLabel("What to call it").fill("Laptop");
    await button(page, "Add a passkey").click();
    await expect(page.getByRole("listitem").filter({ hasText: "Laptop" })).toBeVisible();

    await context.clearCookies();
    await page.goto(`${url}/sign-in?next=/moderation/invitations`);
    await button(page, "Use a passkey").click();
    await expect(page.getByText("1 of 1 used")).toBeVisible();
    await button(page, "Make a link").click();
    await expect(page.getByText(`${url}/invite/`)).toBeVisible();
    await expectAccessible(page);

    await givePassword();
    await page.getByLabel("Code from your app").fill(appCode(secret));
    await button(page, "Sign in").click();
    await expect(page.getByRole("link", { name: "Manage" })).toHaveAttribute(
      "href",
      "/moderation/accounts/root",
    );
    await expectAccessible(page);

    expect((await runDogear(["reset-second-factor", "ada"], settings)).stdout).toContain(
      "@ada can now",
    );
    await givePassword();
    await expect(page).toHaveURL(`${url}/settings/security`);
  } finally {
    await site.stop();
    await remove();
  }
});
