import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    // Installing the package takes minutes, and needs a registry.
    include:
      mode === "package"
        ? ["test/package.test.ts"]
        : ["{app,components,db,e2e,lib,locales,server}/**/*.test.ts", "test/*/*.test.ts"],
    globalSetup: "test/vitest-setup.ts",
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
