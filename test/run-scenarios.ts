// What `npm run e2e` runs.
import { fail, runPlaywright } from "./runners";

const hasPassed = runPlaywright("--config", "e2e/qa.config.ts", ...process.argv.slice(2));
console.log("Open the report and its traces with: npx playwright show-report");
if (!hasPassed) fail("The scenarios did not pass.");
