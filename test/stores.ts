import { rmSync } from "node:fs";
import type { Settings } from "./dogear";
import { createDatabase, startPostgres } from "./postgres";
import { hasPostgres } from "./programs";
import { startRedis } from "./redis";
import { tempFolder, type Server } from "./servers";

/** A new site's database and cache. */
export interface Stores {
  settings: Settings;
  redis: Server | undefined;
  remove(): Promise<void>;
}

/** Durability is not what the tests are about, and waiting for the disk would slow them. */
export const NOT_DURABLE = { fsync: "off", full_page_writes: "off" };

export async function startTestPostgres(): Promise<Server | undefined> {
  return hasPostgres ? startPostgres(NOT_DURABLE) : undefined;
}

/** Without a server's URL, the site has the embedded database. */
export async function createStores(
  postgresUrl: string | undefined,
  { redis: wantsRedis }: { redis: boolean },
): Promise<Stores> {
  const folder = tempFolder();
  const redis = wantsRedis ? await startRedis() : undefined;
  const settings = {
    DOGEAR_DATA: folder,
    DATABASE_URL: postgresUrl && (await createDatabase(postgresUrl)),
    REDIS_URL: redis?.url ?? "off",
    DOGEAR_RATE_LIMIT: "off",
  };
  async function remove(): Promise<void> {
    await redis?.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  return { settings, redis, remove };
}
