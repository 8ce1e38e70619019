import { test as base, expect } from "@playwright/test";
import { createClient } from "@/test/client";
import { uniqueName } from "@/test/content";
import { createReader } from "./reader";

export { expect };

export const test = base.extend({
  /** Writes through the API, while the page reads. */
  admin: ({ baseURL }, use) => use(createClient(baseURL, process.env.E2E_ADMIN_TOKEN)),

  reader: ({ page }, use) => use(createReader(page)),

  /** Signs the page in to a new account, and gives its handle. */
  async member({ page }, use) {
    const handle = uniqueName("member");
    const answer = await page.request.post("/api/v1/auth/sign-up", {
      data: { handle, password: "long enough" },
    });
    expect(answer.status()).toBe(201);
    await use(handle);
  },

  /** Any test fails if its page throws, or opens a dialog as an injected script would. */
  async page({ page }, use) {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
    await use(page);
    expect(problems).toEqual([]);
  },
});
