// For a query in plain SQL that selects an account along with something else.
import { sql, type SQL } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { publicUrlOf } from "@/lib/platform/storage/url";
import type { Account, Role } from "./account";

export type StoredAccount = Pick<typeof accounts.$inferSelect, keyof Account>;

/** Selects a `StoredAccount` as one column. */
export const storedAccountColumn = (id: SQL): SQL => sql`(
  select json_build_object('id', id::text, 'handle', handle, 'name', name, 'avatar', avatar, 'role', role)
  from ${accounts} where accounts.id = ${id})`;

/** The public is told only the role of staff. */
export const publicRoleOf = (role: Role): Role | undefined =>
  role === "member" ? undefined : role;

export function showAccount({ id, handle, name, avatar, role }: StoredAccount): Account {
  const account = { id, handle, name, avatar: avatar && publicUrlOf(avatar) };
  return publicRoleOf(role) ? { ...account, role } : account;
}
