import { sql } from "drizzle-orm";
import { listCommits } from "@/db/schema/lists";
import { byId } from "@/lib/platform/collections";
import { isDistributed, rows, tx } from "../database";
import { host } from "../host";
import { holdLists } from "../lock-lists";
import { isAmongLists } from "../sql";
import type { Fault } from "./fault";

const LISTS_PER_STATEMENT = 5000;

interface Version {
  id: string;
  version: number;
}

/** A Citus worker that is replaced by an older copy of itself lacks commits. Its lists cannot be pinned until they are repaired. */
export async function* findLostCommits(): AsyncGenerator<Fault> {
  if (!isDistributed()) return;
  let after: string | undefined;
  do {
    const { committed, stored } = await host().database.snapshot(() => readVersionsAfter(after));
    const lost = committed.filter(({ id, version }) => (stored.get(id)?.version ?? 0) < version);
    for (const list of lost)
      yield {
        description: `A worker has lost commits of the list with the id ${list.id}.`,
        repair: () => skipLostVersions(list),
      };
    after = committed.at(-1)?.id;
  } while (after);
}

async function readVersionsAfter(
  after: string | undefined,
): Promise<{ committed: Version[]; stored: Map<string, Version> }> {
  const committed = await rows<Version>(sql`
    select list as id, version::float8 from ${listCommits}
    where ${after ? sql`list > ${after}` : sql`true`} order by list limit ${LISTS_PER_STATEMENT}`);
  const stored = await rows<Version>(
    sql`select id, version::float8 from lists where ${isAmongLists(committed)}`,
  );
  return { committed, stored: byId(stored) };
}

/** The list's pins expire. The later checks put its lost entries back. */
function skipLostVersions(list: Version): Promise<void> {
  return host().database.transaction(async () => {
    await holdLists([list]);
    const next = sql`greatest(version, ${list.version}) + 1`;
    await tx().execute(
      sql`update lists set version = ${next}, floor = ${next} where id = ${list.id}`,
    );
    await tx().execute(sql`delete from ${listCommits} where list = ${list.id}`);
  });
}
