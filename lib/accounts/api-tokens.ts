import { createHash, randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import { accounts, apiTokens } from "@/db/schema/accounts";
import { newId } from "@/lib/ids/new-id";
import { chunks } from "@/lib/platform/collections";
import { db, transaction } from "@/lib/platform/postgres";
import type { Role } from "./account";
import { ensureAccounts } from "./create-accounts";
import { memberColumns } from "./find-account";
import { setRole } from "./standing";
import type { Member } from "./viewer";

const TOKENS_PER_STATEMENT = 1000;

/** Gives a new token for each handle, creating missing accounts. Without `role`, roles stay. */
export function issueTokens(handles: string[], role?: Role): Promise<string[]> {
  return transaction(async (tx) => {
    const wanted = handles.map((handle) => ({ handle, name: handle }));
    const { idOf } = await ensureAccounts(tx, wanted);
    if (role) await setRole(tx, handles.map(idOf), role);

    const issued = handles.map((handle) => ({ accountId: idOf(handle), token: newToken() }));
    for (const batch of chunks(issued, TOKENS_PER_STATEMENT)) {
      await tx
        .insert(apiTokens)
        .values(
          batch.map((it) => ({ id: newId(), accountId: it.accountId, digest: digest(it.token) })),
        );
    }
    return issued.map(({ token }) => token);
  });
}

export async function findTokenOwner(token: string): Promise<Member | undefined> {
  const [member] = await db()
    .select(memberColumns)
    .from(apiTokens)
    .innerJoin(accounts, eq(accounts.id, apiTokens.accountId))
    .where(eq(apiTokens.digest, digest(token)));
  return member;
}

function newToken(): string {
  return `dogear_${randomBytes(32).toString("base64url")}`;
}

/** Only this is stored. A token is too random to guess, so a fast hash is enough. */
function digest(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
