// Every account, newest first, for staff to search.
import { and, eq, isNull, sql, type SQL } from "drizzle-orm";
import { z } from "zod";
import { ACCOUNT_STATUSES, accounts, apiTokens } from "@/db/schema/accounts";
import { authSessions, authUsers } from "@/db/schema/auth";
import { isAdmin } from "@/lib/access/roles";
import { hasRoleSql } from "@/lib/access/sql";
import { bareHandleOf, roleSchema } from "@/lib/accounts/account";
import { foldedHandle, memberColumns } from "@/lib/accounts/find-account";
import { memberSchema, type Viewer } from "@/lib/accounts/viewer";
import { defineList } from "@/lib/lists/define-list";
import { namedList } from "@/lib/lists/list";
import { slotsFor, type Slot } from "@/lib/lists/page";
import { isInSpan, keyOfRow, queryKeys, type Span } from "@/lib/lists/sql";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_QUERY_CHARACTERS } from "@/lib/platform/limits";
import { db, isAnyOf } from "@/lib/platform/postgres/database";
import { textUpTo } from "@/lib/platform/validation";
import { addressSchema } from "@/lib/sign-in/addresses";

export const memberFilterSchema = z.object({
  q: textUpTo(MAX_QUERY_CHARACTERS)
    .optional()
    .describe(
      "A part of a handle or a name. For an admin, also a whole e-mail address or phone number.",
    ),
  role: roleSchema.optional(),
  status: z.enum(ACCOUNT_STATUSES, `must be one of: ${ACCOUNT_STATUSES.join(", ")}`).optional(),
});
export type MemberFilter = z.output<typeof memberFilterSchema>;

const listedMemberSchema = memberSchema.extend({
  createdAt: z.iso.datetime(),
  seenAt: z.iso
    .datetime()
    .nullable()
    .describe("When one of its current sessions or API tokens was last used, to within an hour."),
  hasSecondFactor: z.boolean(),
});
export type ListedMember = z.output<typeof listedMemberSchema>;

const key = keyOfRow(sql`created_at`, sql`id`);

export const allMembers = defineList({
  params: memberFilterSchema,
  orders: ["newest"],
  value: listedMemberSchema,
  open: (filter, _order, viewer: Viewer) => ({
    // It has no entries, and so offers no arrivals. An account never moves, so cursors miss and repeat none.
    list: namedList("members"),
    pull: (_pin, span) => queryKeys(selectKeys(conditionOf(filter, viewer), span)),
    sift: (keys) => Promise.resolve(keys),
    keyOf: async (id) =>
      (
        await queryKeys(sql`select encode(${key}, 'hex') as hex from ${accounts} where id = ${id}`)
      )[0],
  }),
  present: (_viewer, ids) => presentMembers(ids),
});

/** Sorted by the columns of the key, which an index has. */
function selectKeys(condition: SQL | undefined, span: Span): SQL {
  const direction = sql.raw(span.direction);
  return sql`
    select encode(${key}, 'hex') as hex from ${accounts} where ${condition} and ${isInSpan(span, key)}
    order by created_at ${direction}, id ${direction} limit ${span.limit}`;
}

function conditionOf({ q = "", role, status }: MemberFilter, viewer: Viewer): SQL | undefined {
  const part = bareHandleOf(q);
  const address = isAdmin(viewer) ? addressSchema.safeParse(q).data?.value : undefined;
  const isAt = address
    ? sql`user_id in (select id from ${authUsers} where email = ${address} or phone_number = ${address})`
    : sql`false`;
  const isFound = sql`(strpos(${foldedHandle}, lower(${part})) > 0 or strpos(lower(name), lower(${part})) > 0 or ${isAt})`;
  return and(
    isNull(accounts.deletedAt),
    part ? isFound : undefined,
    role && hasRoleSql(role),
    status && eq(accounts.status, status),
  );
}

async function presentMembers(ids: Id[]): Promise<Slot<ListedMember>[]> {
  const seenAt = sql`greatest(
    (select max(updated_at) from ${authSessions} where auth_sessions.user_id = accounts.user_id),
    (select max(used_at) from ${apiTokens} where account_id = accounts.id))`;
  const found = await db()
    .select({
      ...memberColumns,
      createdAt: accounts.createdAt,
      seenAt: seenAt.mapWith((time: string): string | null => new Date(time).toISOString()),
      hasSecondFactor: sql<boolean>`coalesce(${authUsers.twoFactorEnabled}, false)`,
    })
    .from(accounts)
    .leftJoin(authUsers, eq(authUsers.id, accounts.userId))
    .where(and(isAnyOf(accounts.id, ids, "bigint"), isNull(accounts.deletedAt)));
  return slotsFor(
    ids,
    found.map((it) => ({ ...it, createdAt: it.createdAt.toISOString() })),
  );
}
