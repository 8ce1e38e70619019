import { defineConfig } from "@playwright/test";
import { systemProject } from "./e2e/kit/engines";
import { findChromium, firefoxPrograms, webkitPrograms } from "./test/programs";

/** What also runs in WebKit and Firefox. */
const testMatch = ["scenarios/*.spec.ts", "screen/*.spec.ts"];

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./e2e/kit/own-site.ts",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  projects: [
    { name: "chromium" },
    { ...systemProject("webkit"), testMatch, default: Boolean(webkitPrograms) },
    { ...systemProject("firefox"), testMatch, default: Boolean(firefoxPrograms) },
  ],
  use: {
    // Set by the global setup, which runs before the workers read this file.
    baseURL: process.env.E2E_URL,
    viewport: { width: 1100, height: 800 },
    // `page.route` misses the requests that a service worker answers. `app.spec.ts` allows it.
    serviceWorkers: "block",
    // Filming and copying the page at every step costs more than the tests. `--trace on` adds both.
    trace: { mode: "retain-on-failure", screenshots: false, snapshots: false },
    screenshot: "only-on-failure",
    // Drawing in software is cheaper than emulating a graphics card.
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu"] },
  },
});
