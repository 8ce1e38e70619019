import { distributeLists, readShares, rebalanceLists } from "@/lib/lists/distribute";
import { readConfig } from "@/lib/platform/config/config";
import { holdOffProcesses } from "@/lib/platform/ids/lease";
import { NO_REPLICAS } from "@/lib/platform/postgres/citus";
import { transaction } from "@/lib/platform/postgres/database";
import {
  addWorkers,
  becomeCoordinator,
  countWorkers,
  type WorkerAddress,
} from "@/lib/platform/postgres/join-cluster";
import { lockWork } from "@/lib/platform/postgres/locks";
import { liftTimeouts } from "@/lib/platform/postgres/long-transaction";
import { vacuum } from "@/lib/platform/postgres/vacuum";
import { runtime } from "@/lib/platform/process/runtime";
import { withSite, withStores } from "../site";

const POSTGRES_PORT = 5432;

export async function distribute(addresses: string[]): Promise<void> {
  const config = readConfig();
  const workers = addresses.map(parseAddress);
  if (!config.databaseUrl)
    throw new Error(
      "Set DATABASE_URL to the coordinator. The embedded database cannot be distributed.",
    );
  if (config.replicaUrls.length > 0) throw new Error(NO_REPLICAS);

  await withSite(config, becomeCoordinator);
  // These connections are new, so they have the coordinator's settings, and they hold no lease.
  await withStores(config, async () => {
    await addWorkers(workers);
    await (runtime().isDistributed ? rebalance() : distributeStoppedSite());
    for (const { worker, shards, entries } of await readShares())
      console.log(`${worker} has ${shards} shards, with ${entries} entries.`);
  });
}

async function distributeStoppedSite(): Promise<void> {
  if ((await countWorkers()) === 0)
    throw new Error("Name the workers, as in: dogear distribute db1:5432 db2:5432");
  await transaction(async () => {
    await liftTimeouts();
    if ((await holdOffProcesses()) > 0) {
      throw new Error(
        "Stop the site before it is first distributed. A process that was killed counts as running for a minute.",
      );
    }
    await distributeLists();
  });
  await vacuum();
}

/** An earlier run that was interrupted goes on in the database, and holds the lock until it is done. */
function rebalance(): Promise<void> {
  return transaction(async () => {
    await liftTimeouts();
    await lockWork("rebalance");
    await rebalanceLists();
  });
}

function parseAddress(address: string): WorkerAddress {
  const [, name, ipv6, port = POSTGRES_PORT] =
    /^(?:([\w.-]+)|\[([\da-f:.]+)\])(?::(\d{1,5}))?$/i.exec(address) ?? [];
  const host = name ?? ipv6;
  // The address is not repeated, since a URL may hold a password.
  if (!host)
    throw new Error(
      "Name each worker by its host and port, with spaces between: db1:5432 db2:5432",
    );
  return { host, port: Number(port) };
}
