// What `npm run test:citus` runs.
import { hasCitus, hasRedis, NO_CITUS } from "../programs";
import { fail, run } from "../runners";

if (!hasCitus) fail(NO_CITUS);
if (!hasRedis) fail("This needs Redis installed.");

const hasPassedVitest = run("vitest", "run", "--mode", "citus");
const hasPassedChaos = run("tsx", "test/chaos/run.ts", "--citus");
if (!hasPassedVitest || !hasPassedChaos) fail("Some tests failed on Citus.");
