import { randomUUID } from "node:crypto";
import { and, eq, sql, type SQL } from "drizzle-orm";
import { nodes } from "@/db/schema/platform";
import { db, rows, transaction, tx } from "../postgres/database";
import { freeAbandonedJobs } from "./abandoned-jobs";
import { NODE_COUNT, startSnowflakes, type Snowflakes } from "./snowflake";

/**
 * The right to make ids with one node number, for a span of milliseconds. The next holder starts after the span, so
 * ids stay unique whatever the clocks say and however long this process is frozen.
 */
export interface Lease {
  holder: string;
  snowflakes: Snowflakes;
}

const LEASE_MS = 60_000;
const newExpiry = sql`clock_timestamp() + ${LEASE_MS} * interval '1 millisecond'`;

export async function takeLease(after: number = 0): Promise<Lease> {
  return transaction(async () => {
    await tx().execute(sql`lock table ${nodes} in exclusive mode`);
    await freeAbandonedJobs.run();

    const [free] = await rows<{ node: number; ceiling: string | null }>(sql`
      select node, ceiling
      from generate_series(0, ${NODE_COUNT - 1}::int) as node left join ${nodes} using (node)
      where expires_at is null or expires_at < now()
      order by node limit 1`);
    if (!free) throw new Error(`All ${NODE_COUNT} node numbers are leased to running processes.`);

    const start = Math.max(Number(free.ceiling), after, Date.now() - 1);
    const row = { holder: randomUUID(), expiresAt: newExpiry, ceiling: start + LEASE_MS };
    await tx()
      .insert(nodes)
      .values({ node: free.node, ...row })
      .onConflictDoUpdate({ target: nodes.node, set: row });
    return { holder: row.holder, snowflakes: startSnowflakes(free.node, start, row.ceiling) };
  });
}

/** Keeps any process from starting until the transaction ends. Gives how many are running. */
export async function holdOffProcesses(): Promise<number> {
  await tx().execute(sql`lock table ${nodes} in exclusive mode`);
  return tx().$count(nodes, sql`expires_at > now()`);
}

/** Gives false if the lease ran out and another process took the node. */
export async function renewLease(
  lease: Lease,
  worker?: string,
  slowWorker?: string,
): Promise<boolean> {
  const { snowflakes } = lease;
  const ceiling = Math.max(snowflakes.ceiling, Math.max(snowflakes.time, Date.now()) + LEASE_MS);
  const renewed = await db()
    .update(nodes)
    .set({ expiresAt: newExpiry, ceiling, worker, slowWorker })
    .where(isHeld(lease))
    .returning();
  if (renewed.length > 0) snowflakes.ceiling = ceiling;
  return renewed.length > 0;
}

/** Frees the node, and hands back the milliseconds that were not used. */
export async function returnLease(lease: Lease): Promise<void> {
  const ceiling = (lease.snowflakes.ceiling = lease.snowflakes.time);
  await db()
    .update(nodes)
    .set({ expiresAt: new Date(0), ceiling })
    .where(isHeld(lease));
}

/** For a restored database, whose leases are those of the site that was backed up. */
export async function endAllLeases(): Promise<void> {
  await db()
    .update(nodes)
    .set({ expiresAt: new Date(0) });
}

function isHeld({ holder, snowflakes }: Lease): SQL | undefined {
  return and(eq(nodes.node, snowflakes.node), eq(nodes.holder, holder));
}
