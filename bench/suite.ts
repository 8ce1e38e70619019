import { execFileSync } from "node:child_process";
import { Redis } from "ioredis";
import type { Settings } from "@/test/dogear";
import { createStores } from "@/test/stores";
import type { Target } from "./report";

export interface Bench {
  /** Of an empty site. */
  settings: Settings;
  redis: Redis;
  /** For a suite that needs more sites. */
  postgresUrl: string;
  /** Has something stopped when the suite ends, or is interrupted. */
  defer(cleanUp: () => unknown): void;
}

export type Suite = (bench: Bench) => Promise<Target[]>;

export const POSTGRES_SETTINGS = { shared_buffers: "1GB", max_wal_size: "4GB" };

const cleanUps: (() => unknown)[] = [];

export function defer(step: () => unknown): void {
  cleanUps.push(step);
}

/** Runs what was deferred, latest first, down to the first `keep` steps. */
export async function cleanUp(keep = 0): Promise<void> {
  for (const step of cleanUps.splice(keep).reverse()) await step();
}

export async function runSuite(suite: Suite, postgresUrl: string): Promise<Target[]> {
  const earlier = cleanUps.length;
  const { settings, remove } = await createStores(postgresUrl, { redis: true });
  defer(remove);
  const redis = new Redis(settings.REDIS_URL ?? "");
  defer(() => redis.disconnect());
  return suite({ settings, redis, postgresUrl, defer }).finally(() => cleanUp(earlier));
}

export async function usedBytes(redis: Redis): Promise<number> {
  return Number(/used_memory:(\d+)/.exec(await redis.info("memory"))?.[1]);
}

export function residentMegabytes(pid: number | undefined): number {
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" });
  return (Number(kibibytes) * 1024) / 1e6;
}
