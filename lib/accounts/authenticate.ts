import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { Refusal } from "@/lib/platform/errors";
import { db } from "@/lib/platform/postgres";
import { findTokenOwner } from "./api-tokens";
import { auth } from "./auth";
import { memberColumns } from "./find-account";
import { ANONYMOUS, type Member, type Viewer } from "./viewer";

/** Who a request is from. A wrong token is refused; a stale cookie is just not signed in. */
export async function authenticate(headers: Headers): Promise<Viewer> {
  // Other schemes are a proxy's business, as when a site is behind Basic authentication.
  const bearer = /^Bearer\b\s*(.*)$/i.exec(headers.get("authorization") ?? "");
  if (bearer) {
    const member = await findTokenOwner(bearer[1] ?? "");
    if (!member) throw new Refusal("unauthenticated", "This API token is not valid.");
    return member;
  }

  const session = headers.has("cookie") ? await auth().api.getSession({ headers }) : null;
  return (session && (await findMemberOfUser(session.user.id))) ?? ANONYMOUS;
}

export async function findMemberOfUser(userId: string): Promise<Member | undefined> {
  const [member] = await db()
    .select(memberColumns)
    .from(accounts)
    .where(eq(accounts.userId, userId));
  return member;
}
