import { sql } from "drizzle-orm";
import { z } from "zod";
import { followRequests, follows, mutesAndBlocks } from "@/db/schema/follows";
import type { Member } from "@/lib/accounts/viewer";
import { idSchema, type Id } from "@/lib/platform/ids/id";
import { MAX_PAGE_SIZE } from "@/lib/platform/page-sizes";
import { opaqueParam, preparedSql } from "@/lib/platform/postgres/prepared";

export const relationsQuerySchema = z.object({
  ids: z
    .string()
    .transform((text) => text.split(","))
    .pipe(z.array(idSchema).max(MAX_PAGE_SIZE, `must be at most ${MAX_PAGE_SIZE} ids`))
    .describe("Accounts' ids, between commas."),
});

export const relationSchema = z.object({
  id: z.string(),
  following: z.boolean(),
  followedBy: z.boolean(),
  requested: z.boolean().describe("You have asked to follow it, and wait for its approval."),
  muting: z.boolean(),
  blocking: z.boolean(),
  blockedBy: z.boolean(),
});
export type Relation = z.output<typeof relationSchema>;

const viewerId = opaqueParam("viewer", "bigint");
const follow = sql`select from ${follows} where (follower_id, followee_id)`;
const muteOrBlock = sql`select from ${mutesAndBlocks} where (kind, account_id, target_id)`;

// "offset 0" keeps each one a lookup by key, however small its table was when the plan was made.
const selectRelations = preparedSql<Relation>(
  "relations",
  sql`select id,
      exists (${follow} = (${viewerId}, id) offset 0) as following,
      exists (${follow} = (id, ${viewerId}) offset 0) as "followedBy",
      exists (select from ${followRequests} where (follower_id, followee_id) = (${viewerId}, id) offset 0) as requested,
      exists (${muteOrBlock} = ('mutes', ${viewerId}, id) offset 0) as muting,
      exists (${muteOrBlock} = ('blocks', ${viewerId}, id) offset 0) as blocking,
      exists (${muteOrBlock} = ('blocks', id, ${viewerId}) offset 0) as "blockedBy"
    from unnest(${opaqueParam("ids", "bigint[]")}) as id`,
);

/** Gives one relation for each id, in the same order. */
export async function readRelations(viewer: Member, ids: Id[]): Promise<Relation[]> {
  return ids.length > 0 ? selectRelations({ viewer: viewer.id, ids }) : [];
}
