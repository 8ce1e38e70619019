// Which forums are closed, and which of those a viewer may read. Their parts are merged into the viewer's lists.
import { sql } from "drizzle-orm";
import { forums } from "@/db/schema/forums";
import { selectForumRights } from "@/lib/access/audiences";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Id } from "@/lib/platform/ids/id";
import { enqueueSlow } from "@/lib/platform/jobs/slow-job";
import { rows, tx } from "@/lib/platform/postgres/database";
import { isAnyOf, opaqueParam } from "@/lib/platform/postgres/fragments";
import { preparedSql } from "@/lib/platform/postgres/prepared";
import { remembered } from "@/lib/platform/postgres/remembered";

export interface ClosedForums {
  hasAny: boolean;
  /** It differs after any change by which some content may have lost readers. */
  stamp: number;
}

/** With a response that is reused for half a second, a change still shows in every process within a second. */
export const ACCESS_FRESH_MS = 400;

const state = remembered<ClosedForums>("closed-forums", ACCESS_FRESH_MS, async () => {
  const [row] = await rows<ClosedForums>(sql`
    select bool_or(is_closed and deleted_at is null) is true as "hasAny",
      coalesce(sum(access_changes), 0)::float8 as stamp from ${forums}`);
  return row as ClosedForums;
});

/** A site without a closed forum is spared some queries. Posts and threads are judged exactly in any case. */
export const closedForums = (): Promise<ClosedForums> => state.read();

export const RELIST_AUDIENCES = { name: "relist_audiences" };

/**
 * Call it in the transaction that changes who may read these forums, or moves posts into them. `relist` names the
 * forums and threads whose items may now belong in other lists.
 */
export async function noteAudienceChange(changed: Id[], relist: Id[]): Promise<void> {
  await tx()
    .update(forums)
    .set({ accessChanges: sql`${forums.accessChanges} + 1` })
    .where(isAnyOf(forums.id, changed, "bigint"));
  await enqueueSlow(
    RELIST_AUDIENCES,
    relist.map((id) => ({ id })),
  );
  state.forget();
}

const selectReadable = preparedSql<{ id: Id }>(
  "readable_closed_forums",
  sql`select id from (${selectForumRights(opaqueParam("viewer", "bigint"))}) as rights where is_closed and "mayRead"`,
);

export async function readableClosedForums(viewer: Viewer): Promise<Id[]> {
  if (viewer.id === null || !(await closedForums()).hasAny) return [];
  return (await selectReadable({ viewer: viewer.id })).map(({ id }) => id);
}
