// Starts the built site, with the demo content, on a database of its own.
import { startDogear, tokenFor } from "@/test/dogear";
import { startOutside } from "@/test/outside";
import { hasRedis } from "@/test/programs";
import { createStores, startTestPostgres } from "@/test/stores";

export default async function setup() {
  const cleanUps = [];
  async function cleanUp() {
    for (const step of cleanUps.reverse()) await step?.();
  }

  try {
    const postgres = await startTestPostgres();
    cleanUps.push(postgres?.stop);
    const { settings, remove } = await createStores(postgres?.url, { redis: hasRedis });
    cleanUps.push(remove);
    const outside = await startOutside();
    cleanUps.push(outside.stop);
    const site = await startDogear(["--demo"], { ...settings, ...outside.settings });
    cleanUps.push(site.stop);

    process.env.E2E_URL = site.url;
    process.env.E2E_INBOXES = JSON.stringify(outside.inboxes);
    process.env.E2E_SETTINGS = JSON.stringify(settings);
    process.env.E2E_ADMIN_TOKEN = await tokenFor(settings, "root", "--role", "admin");
  } catch (error) {
    await cleanUp();
    throw error;
  }
  return cleanUp;
}
