// The long-lived proofs of who someone is: a browser's session, and an API token.
import { and, eq, gt, sql, type Column, type SQL } from "drizzle-orm";
import { accounts, apiTokens } from "@/db/schema/accounts";
import { authSessions, authUsers } from "@/db/schema/auth";
import { Refusal } from "@/lib/platform/errors";
import { RECENT_SIGN_IN_MINUTES } from "@/lib/platform/limits";
import { batched } from "@/lib/platform/postgres/batched";
import { db } from "@/lib/platform/postgres/database";
import { prepared, opaqueParam } from "@/lib/platform/postgres/prepared";
import { viewerColumns } from "./find-account";
import { withOneFactor } from "./sign-in-rules";
import type { Member } from "./viewer";

export interface Credential {
  kind: "session" | "token";
  id: string;
  /** When its holder proved who they are. Null for an API token, and for a session from a QR code. */
  provedAt: number | null;
  /** The request carried a short token that was issued for this credential. */
  isShort?: true;
}

export interface Holder {
  member: Member;
  credential: Credential;
}

type Kind = Credential["kind"];
export type StoredHolder = Holder & { expiresAt: number | null; usedAt: number | null };

type Select = (values: string[]) => Promise<{ secret: string; holder: StoredHolder }[]>;

/** A credential's time of last use is written at most this often. */
const USE_PRECISION_MS = 60 * 60_000;

const FINDERS = {
  session: bySecret("sessions", sessionsWith(authSessions.token)),
  token: bySecret("tokens", tokensWith(apiTokens.digest)),
};
const [sessionsById, tokensById] = [sessionsWith(authSessions.id), tokensWith(apiTokens.id)];

function bySecret(
  name: string,
  select: Select,
): (secret: string) => Promise<StoredHolder | undefined> {
  return batched(name, async (secrets: string[]) => {
    const found = await select(secrets);
    return secrets.map((secret) => found.find((it) => it.secret === secret)?.holder);
  });
}

/** `secret` is as it is stored: a session's token, or an API token's digest. */
export async function findHolder(kind: Kind, secret: string): Promise<StoredHolder | undefined> {
  const holder = await FINDERS[kind](secret);
  if (holder && Date.now() - (holder.usedAt ?? 0) > USE_PRECISION_MS)
    await noteUse(holder.credential);
  return holder;
}

/** Those of the credentials that still work, with their accounts as they are now. */
export async function holdersOf(credentials: Credential[]): Promise<Holder[]> {
  const idsOf = (kind: Kind): string[] =>
    credentials.filter((it) => it.kind === kind).map(({ id }) => id);
  const [sessions, tokens] = [idsOf("session"), idsOf("token")];
  return [
    ...(sessions.length > 0 ? await sessionsById(sessions) : []),
    ...(tokens.length > 0 ? await tokensById(tokens) : []),
  ].map(({ holder }) => holder);
}

/** Stops a change from committing after a password reset. Call it under the account's lock, which a reset takes. */
export async function refuseIfRevoked(credential: Credential): Promise<void> {
  if ((await holdersOf([credential])).length > 0) return;
  throw new Refusal("unauthenticated", "You have been signed out meanwhile.");
}

export function isRecent(credential: Credential | undefined): boolean {
  return Date.now() - (credential?.provedAt ?? 0) < RECENT_SIGN_IN_MINUTES * 60_000;
}

/** Demands a recent sign-in, so that a stolen cookie or token cannot take over an account for good. */
export function refuseUnlessRecent(credential: Credential | undefined): void {
  if (isRecent(credential)) return;
  const message = `This needs a sign-in by password, code, passkey or provider within the last ${RECENT_SIGN_IN_MINUTES} minutes.`;
  throw new Refusal("forbidden", message, { detail: "sign_in_again" });
}

function isWanted(column: Column): SQL {
  const type = `${column.getSQLType()}[]`;
  return sql`${column} = any(${opaqueParam("values", type)}::${sql.raw(type)})`;
}

function sessionsWith(column: Column): Select {
  const { id, token, createdAt, updatedAt, expiresAt, isFromQr } = authSessions;
  // Turning the second factor on ends the other sessions, so each session of such a user has passed it.
  const hasSecondFactor = sql<boolean>`(
    select two_factor_enabled from ${authUsers} where auth_users.id = auth_sessions.user_id)`;
  const columns = { id, token, createdAt, updatedAt, expiresAt, isFromQr, hasSecondFactor };
  const select = prepared(`sessions_by_${column.name}`, (db) =>
    db
      .select({ member: viewerColumns, ...columns })
      .from(authSessions)
      .innerJoin(accounts, eq(accounts.userId, authSessions.userId))
      .where(and(isWanted(column), gt(expiresAt, sql`now()`))),
  );
  return async (values) => {
    const found: Awaited<ReturnType<Select>> = [];
    for (const it of await select({ values })) {
      const provedAt = it.isFromQr ? null : it.createdAt.getTime();
      const holder: StoredHolder = {
        member: it.hasSecondFactor ? it.member : await withOneFactor(it.member),
        credential: { kind: "session", id: it.id, provedAt },
        expiresAt: it.expiresAt.getTime(),
        usedAt: it.updatedAt.getTime(),
      };
      found.push({ secret: it.token, holder });
    }
    return found;
  };
}

function tokensWith(column: Column): Select {
  const { id, digest, usedAt } = apiTokens;
  const select = prepared(`tokens_by_${column.name}`, (db) =>
    db
      .select({ member: viewerColumns, id, digest, usedAt })
      .from(apiTokens)
      .innerJoin(accounts, eq(accounts.id, apiTokens.accountId))
      .where(isWanted(column)),
  );
  return async (values) =>
    (await select({ values })).map((it) => ({
      secret: it.digest,
      holder: {
        member: it.member,
        credential: { kind: "token", id: it.id, provedAt: null },
        expiresAt: null,
        usedAt: it.usedAt?.getTime() ?? null,
      },
    }));
}

async function noteUse({ kind, id }: Credential): Promise<void> {
  const now = new Date();
  if (kind === "token")
    await db().update(apiTokens).set({ usedAt: now }).where(eq(apiTokens.id, id));
  else await db().update(authSessions).set({ updatedAt: now }).where(eq(authSessions.id, id));
}
