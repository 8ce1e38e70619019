import { sql } from "drizzle-orm";
import { authSessions } from "@/db/schema/auth";
import { pushSubscriptions } from "@/db/schema/push";
import { db } from "@/lib/platform/postgres/database";

/** A browser that signs in again as the same user gets a new session, and keeps its push subscription. */
export async function carryPushOver(oldToken?: string, newToken?: string): Promise<void> {
  if (!oldToken || !newToken) return;
  await db().execute(sql`
    update ${pushSubscriptions} set session_id = later.id
    from ${authSessions} as earlier join ${authSessions} as later using (user_id)
    where session_id = earlier.id and earlier.token = ${oldToken} and later.token = ${newToken}`);
}
