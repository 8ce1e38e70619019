// All that the list engine needs from outside. `server/list-host.ts` provides it when a site opens.
import type * as batching from "@/lib/platform/postgres/batched";
import type * as postgres from "@/lib/platform/postgres/database";
import type * as statements from "@/lib/platform/postgres/prepared";
import { stateIn, type Memory } from "@/lib/platform/process/state";
import type * as budget from "@/lib/platform/redis/budget";
import type { tryRedis } from "@/lib/platform/redis/commands";
import type { RedisConnection } from "@/lib/platform/redis/connection";

export interface ListHost {
  /** Its functions use the caller's transaction or replica, if there is one. */
  database: Pick<
    typeof postgres,
    "db" | "noteLocks" | "repeatableRead" | "rows" | "snapshot" | "transaction" | "tx"
  > &
    Pick<typeof statements, "preparedSql"> &
    Pick<typeof batching, "batched"> & {
      /** The primary's pool, outside any transaction. */
      primary(): postgres.Database;
      isEmbedded(): boolean;
      /** Whether the lists are spread over the workers of a Citus cluster. */
      isDistributed(): boolean;
      /** Runs a read whose answer may be a second old. */
      preferReplica<T>(read: () => Promise<T>): Promise<T>;
    };
  cache: typeof budget & { tryRedis: typeof tryRedis; connection(): RedisConnection | undefined };
  /** Signs pins and cursors. */
  secret(): string;
  processMemory(): Memory;
  /** Kept apart for each database server. */
  serverMemory(): Memory;
  countLookup(cache: "directory" | "slice", isHit: boolean): void;
  warn(error: unknown, message: string): void;
}

// Next bundles its own copy of this module, which would not see a variable set in the server's copy.
const shared = globalThis as { dogearListHost?: ListHost };

export function provideListHost(given: ListHost): void {
  shared.dogearListHost = given;
}

export function host(): ListHost {
  if (!shared.dogearListHost) throw new Error("Dogear is not running. Use `dogear start`.");
  return shared.dogearListHost;
}

export const processState = stateIn(() => host().processMemory());
export const serverState = stateIn(() => host().serverMemory());
