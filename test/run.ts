// What `npm test` runs, once the project is installed and built.
import { hasMailpit, hasPostgres, hasRedis, hasS3, nginxProgram } from "./programs";
import { fail, run, runPlaywright } from "./runners";

const skipped = [
  !hasPostgres &&
    "No Postgres, so the tests ran on the embedded database. Skipped: concurrent writers, slow commits, and restoring a dump.",
  !hasRedis && "No Redis. Skipped: slices served from Redis, and Redis flushed, stopped or frozen.",
  !hasS3 && "No SeaweedFS (`weed`). Skipped: media in an S3 store.",
  !hasMailpit && "No Mailpit (`mailpit`). Skipped: codes and reminders by e-mail.",
  !nginxProgram && "No nginx. Skipped: several processes behind the proxy example.",
].filter((note) => note !== false);
if (skipped.length > 0 && process.argv.includes("--no-skip")) fail(skipped.join(" "));

const hasPassedVitest = run("vitest", "run");
const hasPassedPlaywright = runPlaywright();

for (const note of skipped) console.log(note);
if (!hasPassedVitest || !hasPassedPlaywright) fail("Some tests failed.");
