// What `npm test` runs, once the project is installed and built.
import { hasPostgres, hasRedis } from "./programs";
import { fail, run, runPlaywright } from "./runners";

const skipped = [
  !hasPostgres &&
    "No Postgres, so the tests ran on the embedded database. Skipped: concurrent writers, slow commits, and restoring a dump.",
  !hasRedis && "No Redis. Skipped: slices served from Redis, and Redis flushed, stopped or frozen.",
].filter((note) => note !== false);
if (skipped.length > 0 && process.argv.includes("--no-skip")) fail(skipped.join(" "));

const hasPassedVitest = run("vitest", "run");
const hasPassedPlaywright = runPlaywright();

for (const note of skipped) console.log(note);
if (!hasPassedVitest || !hasPassedPlaywright) fail("Some tests failed.");
