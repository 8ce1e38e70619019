import { defineConfig } from "@playwright/test";
import { findChromium } from "./test/programs";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./e2e/kit/own-site.ts",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    // Set by the global setup, which runs before the workers read this file.
    baseURL: process.env.E2E_URL,
    viewport: { width: 1100, height: 800 },
    trace: "retain-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});
