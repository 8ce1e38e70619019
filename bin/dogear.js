#!/usr/bin/env node
import { existsSync } from "node:fs";

Object.assign(process.env, {
  NEXT_TELEMETRY_DISABLED: "1",
  NODE_ENV: process.argv.includes("--dev") ? "development" : "production",
});

const cli = new URL("../dist/cli.js", import.meta.url);
if (!existsSync(cli)) {
  console.error("error: Dogear is not built. Run: npm ci && npm run build");
  process.exit(1);
}
await import(cli.href);
