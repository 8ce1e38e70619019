import { rm } from "node:fs/promises";
import { joinAsNode, leaveNode } from "@/lib/ids/new-id";
import { fillsSettled } from "@/lib/lists/slice-cache";
import type { Config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { closeRuntime, openRuntime, prepareDatabase } from "@/lib/platform/open-runtime";
import { mediaFolder } from "@/lib/storage/files";
import { attachEmbedded } from "./embedded/attach";
import { finishUpgrade } from "./upgrade";

export interface Site {
  /** Resolves if the embedded database's process dies. */
  lost: Promise<void>;
  close(): Promise<void>;
}

interface SiteOptions {
  fresh?: boolean;
  isService?: boolean;
}

/** Connects to the database and the cache that the settings name, and changes nothing in them. */
async function openStores(
  config: Config,
  { fresh = false, isService = false }: SiteOptions,
): Promise<Site> {
  const { databaseUrl, redisUrl, redisClusterUrls, dataDir } = config;
  const redis = redisUrl === undefined && redisClusterUrls.length === 0;
  const embedded = databaseUrl ? undefined : await attachEmbedded(dataDir, { redis, fresh });
  async function close(): Promise<void> {
    if (globalThis.dogearRuntime) await closeRuntime();
    await embedded?.detach();
  }

  try {
    if (fresh) await rm(mediaFolder(dataDir), { recursive: true, force: true });
    await openRuntime(config, { embedded, isService });
  } catch (error) {
    await close();
    throw error;
  }
  return { lost: embedded?.lost ?? new Promise(() => undefined), close };
}

export async function withStores<T>(config: Config, work: () => Promise<T>): Promise<T> {
  const stores = await openStores(config, {});
  return work().finally(stores.close);
}

/** Also migrates the database, and readies this process to write to it. */
export async function openSite(config: Config, options: SiteOptions = {}): Promise<Site> {
  const stores = await openStores(config, options);
  try {
    await prepareDatabase();
    await joinAsNode();
    await finishUpgrade();
  } catch (error) {
    await stores.close();
    throw error;
  }

  async function close(): Promise<void> {
    await fillsSettled();
    await leaveNode().catch((err: unknown) => log.warn({ err }, "Could not return the node lease"));
    await stores.close();
  }
  return { lost: stores.lost, close };
}

export async function withSite<T>(
  config: Config,
  work: (site: Site) => Promise<T>,
  options?: SiteOptions,
): Promise<T> {
  const site = await openSite(config, options);
  try {
    return await work(site);
  } finally {
    await site.close();
  }
}
