import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { provideListHost } from "@/lib/lists/host";
import { fillsSettled } from "@/lib/lists/slice-cache";
import type { Config } from "@/lib/platform/config/config";
import { joinAsNode, leaveNode } from "@/lib/platform/ids/new-id";
import { log } from "@/lib/platform/process/log";
import {
  closeRuntime,
  noteIfDistributed,
  openRuntime,
  prepareDatabase,
} from "@/lib/platform/process/open-runtime";
import { keepSavingReports } from "@/lib/platform/services/save-reports";
import { mediaFolder } from "@/lib/platform/storage/files";
import { namesOf } from "@/lib/transfer/backup/catalogue";
import { attachEmbedded } from "./embedded/attach";
import { databaseFolderOf } from "./embedded/socket-files";
import { listHost } from "./list-host";
import { finishUpgrade } from "./upgrade";

export interface OpenSite {
  /** Resolves if the embedded database's process dies. */
  lost: Promise<void>;
  close(): Promise<void>;
}

interface SiteOptions {
  fresh?: boolean;
  isService?: boolean;
  /** Refuse to create a site. A command that only reads must not make an empty one because of a mistyped path. */
  mustExist?: boolean;
}

const NO_SITE = "There is no site here. Check DATABASE_URL, or DOGEAR_DATA.";

/** Connects to the database and the cache that the settings name, and changes nothing in them. */
async function openStores(
  config: Config,
  { fresh = false, isService = false, mustExist = false }: SiteOptions,
): Promise<OpenSite> {
  const { databaseUrl, redisUrl, redisClusterUrls, dataDir } = config;
  if (mustExist && !databaseUrl && !existsSync(databaseFolderOf(dataDir))) throw new Error(NO_SITE);
  const redis = redisUrl === undefined && redisClusterUrls.length === 0;
  const embedded = databaseUrl ? undefined : await attachEmbedded(dataDir, { redis, fresh });
  async function close(): Promise<void> {
    if (globalThis.dogearRuntime) await closeRuntime();
    await embedded?.detach();
  }

  try {
    if (fresh) await rm(mediaFolder(dataDir), { recursive: true, force: true });
    await openRuntime(config, { embedded, isService });
    provideListHost(listHost);
    if (mustExist && !(await namesOf("tables")).includes("lists")) throw new Error(NO_SITE);
  } catch (error) {
    await close();
    throw error;
  }
  return { lost: embedded?.lost ?? new Promise(() => undefined), close };
}

export async function withStores<T>(
  config: Config,
  work: () => Promise<T>,
  options: SiteOptions = {},
): Promise<T> {
  const stores = await openStores(config, options);
  return work().finally(stores.close);
}

/** Connects as `openStores` does, then migrates the database and readies this process to write to it. */
export async function openSite(config: Config, options: SiteOptions = {}): Promise<OpenSite> {
  const stores = await openStores(config, options);
  try {
    await prepareDatabase();
    await joinAsNode();
    // Joining waits for a `dogear distribute` that is under way.
    await noteIfDistributed();
    await finishUpgrade();
  } catch (error) {
    await stores.close();
    throw error;
  }

  const stopSavingReports = keepSavingReports();
  async function close(): Promise<void> {
    await fillsSettled();
    await stopSavingReports();
    await leaveNode().catch((err: unknown) => log.warn({ err }, "Could not return the node lease"));
    await stores.close();
  }
  return { lost: stores.lost, close };
}

export async function withSite<T>(
  config: Config,
  work: (site: OpenSite) => Promise<T>,
  options?: SiteOptions,
): Promise<T> {
  const site = await openSite(config, options);
  try {
    return await work(site);
  } finally {
    await site.close();
  }
}
