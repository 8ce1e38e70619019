import { rm } from "node:fs/promises";
import { joinAsNode, leaveNode } from "@/lib/ids/new-id";
import { fillsSettled } from "@/lib/lists/slice-cache";
import type { Config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { closeRuntime, openRuntime } from "@/lib/platform/open-runtime";
import { mediaFolder } from "@/lib/storage/files";
import { attachEmbedded } from "./embedded/attach";
import { finishUpgrade } from "./upgrade";

export interface Site {
  /** Resolves if the embedded database's process dies. */
  lost: Promise<void>;
  close(): Promise<void>;
}

/** Opens the database and the cache that the settings name, and readies this process to use them. */
export async function openSite(config: Config, { fresh = false } = {}): Promise<Site> {
  const { databaseUrl, redisUrl, dataDir } = config;
  const embedded = databaseUrl
    ? undefined
    : await attachEmbedded(dataDir, { redis: redisUrl === undefined, fresh });

  try {
    if (fresh) await rm(mediaFolder(dataDir), { recursive: true, force: true });
    await openRuntime(config, {
      postgres: embedded?.postgres ?? { connectionString: databaseUrl },
      embedded: embedded !== undefined,
      redis: redisUrl === "off" ? undefined : (redisUrl ?? embedded?.redis),
    });
    await joinAsNode();
    await finishUpgrade();
  } catch (error) {
    if (globalThis.dogearRuntime) await closeRuntime();
    await embedded?.detach();
    throw error;
  }

  return {
    lost: embedded?.lost ?? new Promise(() => undefined),
    async close() {
      await fillsSettled();
      await leaveNode().catch((err: unknown) =>
        log.warn({ err }, "Could not return the node lease"),
      );
      await closeRuntime();
      await embedded?.detach();
    },
  };
}

export async function withSite<T>(config: Config, work: () => Promise<T>): Promise<T> {
  const site = await openSite(config);
  try {
    return await work();
  } finally {
    await site.close();
  }
}
