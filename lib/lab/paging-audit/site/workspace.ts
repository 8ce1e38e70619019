// The accounts, forums and groups that one audit makes on a site. Deleting them deletes all else that it wrote.
import { randomBytes } from "node:crypto";
import { messageOf } from "@/lib/platform/errors";
import type { Id } from "@/lib/platform/ids/id";
import type { RecordInput } from "@/lib/transfer/records/record";
import { BadAnswer } from "../fetch-answer";
import { clientFor, type Client } from "./client";

/** An account of the audit that can sign in. */
export interface Actor extends Client {
  handle: string;
}

export interface Workspace {
  /** Starts every handle, slug and hashtag of this audit. */
  prefix: string;
  /** By the site's clock, since a post that is dated in its future would be scheduled. */
  now(): number;
  admin: Client;
  /** Gives the full handle, and notes it for deletion. A record that names it creates the account. */
  handle(name: string): string;
  /** The same, for a forum or a group. */
  slug(name: string): string;
  group(name: string): string;
  actor(name: string): Promise<Actor>;
  /** Gives the id of the post or the thread among the records, if there is one. */
  ingest(...records: RecordInput[]): Promise<Id>;
  /** Gives a line for each thing that could not be deleted. */
  cleanUp(): Promise<string[]>;
}

export async function openWorkspace(
  site: URL,
  token: string,
  stop: AbortSignal,
): Promise<Workspace> {
  const credential = { authorization: `Bearer ${token}` };
  const admin = clientFor(site, credential, stop);
  // Only an admin may read the rules, so a lesser token is refused before anything is written.
  const { headers } = await admin.send("GET", "/rules");
  const clockAhead = Date.parse(headers.get("date") ?? "") - Date.now() || 0;
  const now = (): number => Date.now() + clockAhead;

  const prefix = `audit_${randomBytes(4).toString("hex")}`;
  const [handles, slugs, groups] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const noteIn = (names: Set<string>) => (name: string) => {
    names.add(`${prefix}_${name}`);
    return `${prefix}_${name}`;
  };
  const [handle, slug, group] = [noteIn(handles), noteIn(slugs), noteIn(groups)];

  async function ingest(...records: RecordInput[]): Promise<Id> {
    const { ids } = await admin.call<{ ids: Record<string, Id> }>(
      "POST",
      "/ingest",
      records.map(withRef),
    );
    return Object.values(ids)[0] ?? "";
  }
  let refs = 0;
  const withRef = (record: RecordInput): RecordInput =>
    record.type === "post" || record.type === "thread"
      ? { source: prefix, ref: `r${refs++}`, ...record }
      : record;

  const actors = new Map<string, Actor>();
  async function actor(name: string): Promise<Actor> {
    const known = actors.get(name);
    if (known) return known;
    await ingest({ type: "account", handle: handle(name) });
    const cookie = await signIn(handle(name), admin, clientFor(site, {}, stop));
    const made = { ...clientFor(site, { cookie }, stop), handle: handle(name) };
    actors.set(name, made);
    return made;
  }

  // A forum can be deleted only once its threads have gone with their authors.
  const cleanUp = (): Promise<string[]> =>
    deleteAll(clientFor(site, credential), [
      ...[...handles].map((name) => `/users/${name}`),
      ...[...slugs].map((name) => `/forums/${name}`),
      ...[...groups].map((name) => `/groups/${name}`),
    ]);
  return { prefix, now, admin, handle, slug, group, actor, ingest, cleanUp };
}

/** Claims the account with a password that is then forgotten. Gives the session's cookie. */
async function signIn(handle: string, admin: Client, visitor: Client): Promise<string> {
  const { url } = await admin.call<{ url: string }>("POST", `/users/${handle}/claim-link`);
  const token = new URL(url).searchParams.get("token");
  const password = randomBytes(24).toString("base64url");
  const { headers } = await visitor.send("POST", "/auth/claim", { token, password });
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

async function deleteAll(admin: Client, paths: string[]): Promise<string[]> {
  const left: string[] = [];
  for (const path of paths) {
    try {
      await admin.call("DELETE", path);
    } catch (error) {
      const isGone = error instanceof BadAnswer && error.status === 404;
      if (!isGone) left.push(`DELETE /api/v1${path} (${messageOf(error)})`);
    }
  }
  return left;
}
