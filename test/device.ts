// Clients that keep cookies, as a browser does.
import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { accounts } from "@/db/schema/accounts";
import { authPasskeys, authUsers } from "@/db/schema/auth";
import { placeholderEmail } from "@/lib/accounts/auth";
import type { Id } from "@/lib/platform/ids/id";
import { db } from "@/lib/platform/postgres/database";
import { startSession } from "@/lib/sign-in/sessions";
import { ORIGIN, router } from "./api";
import { createClient, type Client } from "./client";

export interface Device extends Client {
  cookie(): string;
  keep(headers: Headers): void;
  /** The handle that it is signed in as, if any. */
  whoAmI(): Promise<string | undefined>;
}

export function newDevice(ownHeaders: Record<string, string> = {}): Device {
  const jar = new Map<string, string>();
  const cookie = (): string => [...jar].map((pair) => pair.join("=")).join("; ");
  function keep(headers: Headers): void {
    for (const line of headers.getSetCookie()) {
      const [, name = "", value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
  }

  const client = createClient(ORIGIN, undefined, async (request) => {
    for (const [name, value] of Object.entries({ ...ownHeaders, cookie: cookie() }))
      request.headers.set(name, value);
    const response = await router(request);
    keep(response.headers);
    return response;
  });
  async function whoAmI(): Promise<string | undefined> {
    return ((await client.call("GET", "/me")).body as { account?: { handle: string } }).account
      ?.handle;
  }
  return { ...client, cookie, keep, whoAmI };
}

/** Signs a new device in to an account, without the time that hashing a password takes. */
export async function deviceOf(
  { id }: { id: Id },
  headers: Record<string, string> = {},
): Promise<Device> {
  const [account] = await db().select().from(accounts).where(eq(accounts.id, id));
  const userId = account?.userId ?? randomUUID();
  if (!account?.userId) {
    await db().insert(authUsers).values({ id: userId, name: "", email: placeholderEmail() });
    await db().update(accounts).set({ userId }).where(eq(accounts.id, id));
  }
  const exchange = { request: { headers: new Headers(headers) }, responseHeaders: new Headers() };
  await startSession(userId, exchange);
  const device = newDevice(headers);
  device.keep(exchange.responseHeaders);
  return device;
}

/** Gives an account that has a device a passkey, which cannot sign in. Returns its id. */
export async function storePasskey(owner: { id: Id }): Promise<string> {
  const [account] = await db().select().from(accounts).where(eq(accounts.id, owner.id));
  const [id, userId] = [randomUUID(), account?.userId ?? ""];
  const key = { credentialID: id, publicKey: "", counter: 0, deviceType: "", backedUp: false };
  await db()
    .insert(authPasskeys)
    .values({ id, userId, ...key });
  return id;
}

/** Moves a column of times back, in every row, as if that long had passed. */
export async function age(table: string, column: string, interval: string): Promise<void> {
  const name = sql.identifier(column);
  await db().execute(
    sql`update ${sql.identifier(table)} set ${name} = ${name} - ${interval}::interval`,
  );
}
