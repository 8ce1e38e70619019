import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import type { Id } from "@/lib/platform/ids/id";
import { emit } from "@/lib/platform/jobs/events";
import { db } from "@/lib/platform/postgres/database";
import { uncacheAccounts } from "./credential-cache";

type Looks = Partial<
  Pick<
    typeof accounts.$inferSelect,
    "name" | "bio" | "avatar" | "banner" | "links" | "approvesFollowers"
  >
>;

export async function changeLooks(id: Id, changes: Looks): Promise<void> {
  await uncacheAccounts([id]);
  await db().update(accounts).set(changes).where(eq(accounts.id, id));
}

/** Call it before taking a credential or a right from these accounts. Their sockets are then checked again. */
export async function noteAccessChange(ids: Id[]): Promise<void> {
  await uncacheAccounts(ids);
  await emit("access.changed", ids);
}
