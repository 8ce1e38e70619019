// Makes the site's database fail or wait at a chosen place.
import { sql } from "drizzle-orm";
import { onTestFinished } from "vitest";
import { rows, transaction } from "@/lib/platform/postgres/database";
import { runtime } from "@/lib/platform/process/runtime";
import { uniqueName } from "./content";

/** Postgres refuses the rows that meet `condition`, until the test ends or the function that it gives is called. */
export async function failWrites(
  table: string,
  condition: string,
  errorName = "raise_exception",
): Promise<() => Promise<void>> {
  const name = uniqueName("fail");
  await rows(
    sql.raw(`create function ${name}() returns trigger language plpgsql as
    $$ begin raise 'A bad row' using errcode = '${errorName}'; end $$`),
  );
  await rows(
    sql.raw(
      `create trigger ${name} before insert on ${table} for each row when (${condition}) execute function ${name}()`,
    ),
  );
  const stop = async (): Promise<void> =>
    void (await rows(sql.raw(`drop function if exists ${name} cascade`)));
  onTestFinished(stop);
  return stop;
}

/** Does `work` in a transaction that stays open, with its locks. Gives the function that commits it. */
export async function holdOpen(work: () => Promise<unknown>): Promise<() => Promise<void>> {
  let release = (): void => undefined;
  let committed: Promise<void>;
  await new Promise<void>((isHeld, fail) => {
    committed = transaction(async () => {
      await work();
      await new Promise<void>((resolve) => ((release = resolve), isHeld()));
    });
    committed.catch(fail);
  });
  const commit = (): Promise<void> => (release(), committed);
  onTestFinished(commit);
  return commit;
}

/** How many of the site's connections are waiting for a lock. */
export async function countLockWaits(): Promise<number> {
  const activity = sql.raw(runtime().isDistributed ? "citus_stat_activity" : "pg_stat_activity");
  const waiting = await rows(
    sql`select from ${activity} where datname = current_database() and wait_event_type = 'Lock'`,
  );
  return waiting.length;
}
