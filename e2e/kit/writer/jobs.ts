// A job updates some lists after the write has been answered. The fixtures of those lists wait for it.
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { MINUTE_MS } from "@/lib/platform/time";

const ASK_EVERY_MS = 100;

/** Asks until `hasHappened` is true. `what` completes the sentence "Waited a minute for…". */
export async function waitFor(what, hasHappened) {
  const deadline = Date.now() + MINUTE_MS;
  while (!(await hasHappened())) {
    if (Date.now() > deadline) {
      throw new Error(`Waited a minute for ${what}. Is the site running its jobs?`);
    }
    await sleep(ASK_EVERY_MS);
  }
}

/** Waits until the list has all of `ids`, and gives them back. */
export async function whenListed(client, path, params, ids) {
  await waitFor(`${path} to list the new items`, async () => {
    const listed = new Set(await client.walk(path, { ...params, limit: MAX_PAGE_SIZE }));
    return ids.every((id) => listed.has(id));
  });
  return ids;
}
