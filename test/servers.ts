// Throw-away servers on loopback.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { postgresFolder, redisProgram } from "./programs";

export interface Server {
  url: string;
  process: ChildProcess;
  stop(): Promise<void>;
}

/** Postgres refuses to run as root. */
const NOBODY = 65534;

/** An HTTP server inside this process. */
export async function serve(listener?: RequestListener): Promise<Omit<Server, "process">> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  async function stop(): Promise<void> {
    server.closeAllConnections();
    await once(server.close(), "close");
  }
  return { url: `http://127.0.0.1:${port}`, stop };
}

export async function freePort(): Promise<number> {
  return (await freePorts(1))[0] ?? 0;
}

/** They are all held at once, so that no two are the same. */
export async function freePorts(count: number): Promise<number[]> {
  const held = await Promise.all(Array.from({ length: count }, () => serve()));
  await Promise.all(held.map(({ stop }) => stop()));
  return held.map(({ url }) => Number(new URL(url).port));
}

export function tempFolder(): string {
  return mkdtempSync(join(tmpdir(), "dogear-test-"));
}

export async function startPostgres(settings: Record<string, string>): Promise<Server> {
  if (!postgresFolder) throw new Error("Postgres is not installed.");
  const folder = tempFolder();
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };

  const password = randomBytes(12).toString("hex");
  writeFileSync(join(folder, "password"), password);
  const init = "-D data -U postgres -A password --pwfile password -E UTF8 --no-sync".split(" ");
  execFileSync(join(postgresFolder, "initdb"), init, { ...options, stdio: "pipe" });

  const port = await freePort();
  const all = { listen_addresses: "127.0.0.1", port, unix_socket_directories: "", ...settings };
  const flags = Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  const child = spawn(join(postgresFolder, "postgres"), ["-D", "data", ...flags], options);
  await waitForOutput(child, /ready to accept connections/);
  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    process: child,
    async stop() {
      await stopProcess(child, "SIGINT");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Gives the URL of a new, empty database on the server. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `site_${randomBytes(6).toString("hex")}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  return new URL(`/${name}`, serverUrl).href;
}

export async function startRedis(port?: number): Promise<Server> {
  if (!redisProgram) throw new Error("Redis is not installed.");
  port ??= await freePort();
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  const child = spawn(redisProgram, flags, { cwd: tmpdir() });
  await waitForOutput(child, /Ready to accept connections/);
  return {
    url: `redis://127.0.0.1:${port}`,
    process: child,
    stop: () => stopProcess(child, "SIGKILL"),
  };
}

/** Gives all that the process has printed, once that matches. Later output is read and dropped. */
export function waitForOutput(child: ChildProcess, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let output: string | undefined = "";
    const onData = (data: Buffer): void => {
      if (output === undefined) return;
      output += data.toString();
      if (!pattern.test(output)) return;
      resolve(output);
      output = undefined;
    };
    child.stdout?.on("data", onData);
    child.stderr?.on("data", onData);
    child.once("error", reject);
    child.once("close", () => reject(new Error(`${child.spawnfile} ended early:\n${output}`)));
  });
}

export async function stopProcess(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, "exit");
}
