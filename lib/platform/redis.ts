import type { Redis } from "ioredis";
import { runtime } from "./runtime";

/** Runs commands on the cache. Gives undefined if there is none or it fails: Postgres then answers. */
export async function tryRedis<T>(commands: (redis: Redis) => Promise<T>): Promise<T | undefined> {
  const { redis } = runtime();
  if (redis?.status !== "ready") return undefined;
  try {
    return await commands(redis);
  } catch {
    return undefined;
  }
}
