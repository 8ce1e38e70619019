import type { ListHost } from "@/lib/lists/host";
import { batched } from "@/lib/platform/postgres/batched";
import {
  currentServer,
  db,
  noteLocks,
  repeatableRead,
  rows,
  snapshot,
  transaction,
  tx,
} from "@/lib/platform/postgres/database";
import { preparedSql } from "@/lib/platform/postgres/prepared";
import { preferReplica } from "@/lib/platform/postgres/replicas";
import { log } from "@/lib/platform/process/log";
import { countLookup } from "@/lib/platform/process/metrics";
import { runtime } from "@/lib/platform/process/runtime";
import * as budget from "@/lib/platform/redis/budget";
import { tryRedis } from "@/lib/platform/redis/commands";
import { currentRequest } from "@/lib/platform/requests/context";

/** Gives the list engine the open site's database, cache and secret. */
export const listHost: ListHost = {
  database: {
    ...{ db, noteLocks, repeatableRead, rows, snapshot, transaction, tx },
    preparedSql,
    batched,
    primary: () => runtime().database,
    isDistributed: () => runtime().isDistributed,
    isEmbedded: () => runtime().embedded,
    preferReplica: (read) => (currentRequest()?.wantsFresh ? read() : preferReplica(read)),
  },
  cache: { ...budget, tryRedis, connection: () => runtime().redis },
  secret: () => runtime().secret,
  processMemory: () => runtime().memory,
  serverMemory: () => currentServer().memory,
  countLookup,
  warn: (err, message) => log.warn({ err }, message),
};
