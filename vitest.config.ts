import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** What `npm test` leaves out. Installing the package takes minutes and needs a registry, and few machines have Citus. */
const FILES_OF_MODE: Record<string, string[]> = {
  package: ["test/package.test.ts"],
  citus: [
    "{app/api,lib/discovery,test/citus}/**/*.test.ts",
    "lib/lists/{model,concurrency,lists}.test.ts",
  ],
};

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: FILES_OF_MODE[mode] ?? [
      "{app,components,db,e2e,lib,locales,server}/**/*.test.ts",
      "test/!(citus)/*.test.ts",
    ],
    globalSetup: mode === "citus" ? "test/citus/vitest-setup.ts" : "test/vitest-setup.ts",
    setupFiles: "test/check-locks.ts",
    maxWorkers: 2,
    // With more room for young objects, the workers spend less time collecting garbage.
    execArgv: ["--max-semi-space-size=64"],
    // A site keeps all its state in its runtime, so the files of one worker can share their modules.
    isolate: false,
    // Limits for a test that hangs. No test asserts how fast something is.
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000 } },
  },
}));
