// Throw-away Postgres servers on loopback.
import { execFileSync, spawn, type SpawnOptionsWithoutStdio } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { pgbouncerProgram, postgresFolder } from "./programs";
import { freePort, startMachine, tempFolder, waitForOutput } from "./servers";
import type { Machine, Server } from "./servers";

/** Postgres and PgBouncer refuse to run as root. */
const NOBODY = 65534;

export type Options = Record<string, string>;

export const newPassword = (): string => randomBytes(12).toString("hex");

/** A new folder, and the options that run a program in it as a user who is not root. */
export function unprivilegedFolder(): { folder: string; options: SpawnOptionsWithoutStdio } {
  const folder = tempFolder();
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  return { folder, options: { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } } };
}

export async function startPostgres(settings: Options, primaryUrl?: string): Promise<Server> {
  return startMachine(await preparePostgres(settings, primaryUrl), "SIGINT");
}

/** With a primary's URL, it is a streaming replica of that. */
export async function preparePostgres(
  settings: Options,
  primaryUrl?: string,
  password = newPassword(),
): Promise<Machine> {
  if (!postgresFolder) throw new Error("Postgres is not installed.");
  const program = (name: string): string => join(postgresFolder ?? "", name);
  const { folder, options } = unprivilegedFolder();

  // The servers of a Citus cluster log in to each other, and look for certificates in their home.
  Object.assign(options.env ?? {}, { PGPASSWORD: password, HOME: folder });

  const url = new URL(primaryUrl ?? `postgres://postgres:${password}@127.0.0.1/postgres`);
  writeFileSync(join(folder, "password"), password);
  const [maker, flags] = primaryUrl
    ? ["pg_basebackup", `-d ${primaryUrl} --write-recovery-conf --checkpoint fast`]
    : ["initdb", "-U postgres -A password --pwfile password -E UTF8"];
  const args = ["-D", "data", "--no-sync", ...flags.split(" ")];
  execFileSync(program(maker), args, { ...options, stdio: "pipe" });

  url.port = String(await freePort());
  const all = { listen_addresses: "127.0.0.1", unix_socket_directories: "", ...settings };
  const chosen = Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  return {
    url: url.href,
    async launch() {
      const child = spawn(program("postgres"), ["-D", "data", "-p", url.port, ...chosen], options);
      await waitForOutput(child, /ready to accept (read.only )?connections/);
      return child;
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** PgBouncer in transaction mode, with a pool of three connections, in front of a database. */
export async function preparePgbouncer(databaseUrl: string): Promise<Machine> {
  const { folder, options } = unprivilegedFolder();
  const url = new URL(databaseUrl);
  const database = `* = host=${url.hostname} port=${url.port}`;
  url.port = String(await freePort());
  const settings = {
    listen_addr: "127.0.0.1",
    listen_port: url.port,
    unix_socket_dir: "",
    auth_type: "plain",
    auth_file: "users",
    pool_mode: "transaction",
    default_pool_size: 3,
    server_login_retry: 1,
    // Without this it prefers the connection that was used last, which hides reliance on a session.
    server_round_robin: 1,
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name} = ${value}`);
  writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"\n`);
  writeFileSync(join(folder, "ini"), ["[databases]", database, "[pgbouncer]", ...lines].join("\n"));
  return {
    url: url.href,
    async launch() {
      if (!pgbouncerProgram) throw new Error("PgBouncer is not installed.");
      const child = spawn(pgbouncerProgram, ["ini"], options);
      await waitForOutput(child, /process up/);
      return child;
    },
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

export async function ask<Row extends object>(url: string, query: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(query).finally(() => client.end())).rows;
}

/** Gives the URL of a new, empty database on the server. */
export async function createDatabase(
  serverUrl: string,
  name = `site_${randomBytes(6).toString("hex")}`,
): Promise<string> {
  await ask(serverUrl, `create database ${name}`);
  return new URL(`/${name}`, serverUrl).href;
}

export async function dropDatabase(url: string): Promise<void> {
  await ask(
    new URL("/postgres", url).href,
    `drop database ${new URL(url).pathname.slice(1)} with (force)`,
  );
}
