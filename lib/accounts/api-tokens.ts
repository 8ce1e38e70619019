import { createHash, randomBytes } from "node:crypto";
import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { apiTokens } from "@/db/schema/accounts";
import { chunks } from "@/lib/platform/collections";
import { found, Refusal } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import { newId } from "@/lib/platform/ids/new-id";
import { MAX_API_TOKENS } from "@/lib/platform/limits";
import { db, transaction, tx } from "@/lib/platform/postgres/database";
import type { Role } from "./account";
import { noteAccessChange } from "./change-account";
import { ensureAccounts } from "./create-accounts";
import { refuseIfRevoked, type Holder } from "./credentials";
import { refuseIfSecondFactorIsNeeded } from "./sign-in-rules";
import { lockAccounts, setRole } from "./standing";
import type { Member } from "./viewer";

const TOKENS_PER_STATEMENT = 1000;

export const apiTokenSchema = z.object({
  id: z.string(),
  name: z.string().nullable().describe("Null for one from `dogear token`."),
  createdAt: z.iso.datetime(),
  usedAt: z.iso.datetime().nullable().describe("To within an hour."),
});
export type ApiToken = z.output<typeof apiTokenSchema>;

/** Gives a new token for each handle, creating missing accounts. Without `role`, roles stay. */
export function issueTokens(handles: string[], role?: Role): Promise<string[]> {
  return transaction(async () => {
    const wanted = handles.map((handle) => ({ handle, name: handle }));
    const { idOf } = await ensureAccounts(wanted);
    if (role) await setRole(handles.map(idOf), role);

    const issued = handles.map((handle) => newToken(idOf(handle)));
    for (const batch of chunks(issued, TOKENS_PER_STATEMENT))
      await tx()
        .insert(apiTokens)
        .values(batch.map(({ row }) => row));
    return issued.map(({ token }) => token);
  });
}

export function createToken(
  { member, credential }: Holder,
  name: string,
): Promise<{ id: Id; token: string }> {
  // A token has its account's role, so it would give back what the session is denied.
  refuseIfSecondFactorIsNeeded(member);
  return transaction(async () => {
    await lockAccounts([member.id]);
    await refuseIfRevoked(credential);
    if ((await tx().$count(apiTokens, eq(apiTokens.accountId, member.id))) >= MAX_API_TOKENS) {
      const message = `An account may have ${MAX_API_TOKENS} API tokens. Revoke one first.`;
      throw new Refusal("conflict", message, { detail: "too_many_tokens" });
    }
    const { token, row } = newToken(member.id);
    await tx()
      .insert(apiTokens)
      .values({ ...row, name: name.trim() });
    return { id: row.id, token };
  });
}

/** A member's tokens, newest first. Only the command line can make more tokens than this lists. */
export async function getTokens(member: Member): Promise<ApiToken[]> {
  const own = db().select().from(apiTokens).where(eq(apiTokens.accountId, member.id));
  const tokens = await own.orderBy(desc(apiTokens.id)).limit(MAX_API_TOKENS);
  return tokens.map(({ id, name, createdAt, usedAt }) => ({
    id,
    name,
    createdAt: createdAt.toISOString(),
    usedAt: usedAt?.toISOString() ?? null,
  }));
}

export function revokeToken(member: Member, id: Id): Promise<void> {
  return transaction(async () => {
    await noteAccessChange([member.id]);
    const isOwn = and(eq(apiTokens.id, id), eq(apiTokens.accountId, member.id));
    found((await tx().delete(apiTokens).where(isOwn).returning())[0], "token");
  });
}

export function revokeAllTokens(account: Id): Promise<void> {
  return transaction(async () => {
    await noteAccessChange([account]);
    await tx().delete(apiTokens).where(eq(apiTokens.accountId, account));
  });
}

/** Only a token's digest is stored. A token is too random to guess, so a fast hash is enough. */
export function digestOfToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

function newToken(accountId: Id): { token: string; row: typeof apiTokens.$inferInsert } {
  const token = `dogear_${randomBytes(32).toString("base64url")}`;
  return { token, row: { id: newId(), accountId, digest: digestOfToken(token) } };
}
