// Throw-away Redis servers on loopback.
import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { Redis } from "ioredis";
import { redisProgram } from "./programs";
import { freePort, freePorts, startMachine, tempFolder, waitForOutput } from "./servers";
import type { Machine, Server } from "./servers";

const SLOTS = 16_384;

export async function startRedis(port?: number): Promise<Server> {
  return startMachine(prepareRedis(port ?? (await freePort())), "SIGKILL");
}

function prepareRedis(port: number, ...more: string[]): Machine {
  const cwd = tempFolder();
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...more];
  return {
    url: `redis://127.0.0.1:${port}`,
    async launch() {
      if (!redisProgram) throw new Error("Redis is not installed.");
      const child = spawn(redisProgram, flags, { cwd });
      await waitForOutput(child, /Ready to accept connections/);
      return child;
    },
    remove: () => rmSync(cwd, { recursive: true, force: true }),
  };
}

export async function tell(
  url: string,
  name: string,
  ...args: (string | number)[]
): Promise<unknown> {
  const redis = new Redis(url);
  return redis.call(name, ...args).finally(() => redis.disconnect());
}

/** Masters without replicas. Once they are launched, `join` makes them a cluster. */
export async function prepareCluster(
  size: number,
): Promise<{ nodes: Machine[]; join(): Promise<void> }> {
  const ports = await freePorts(2 * size);
  const nodes = ports.slice(0, size).map((port, at) => {
    const flags = `--cluster-enabled yes --cluster-node-timeout 2000 --cluster-port ${ports[size + at]}`;
    return prepareRedis(port, ...flags.split(" "));
  });
  const slotAt = (at: number): number => Math.floor((at * SLOTS) / size);
  async function join(): Promise<void> {
    for (const [at, { url }] of nodes.entries()) {
      await tell(url, "cluster", "addslotsrange", slotAt(at), slotAt(at + 1) - 1);
      await tell(url, "cluster", "meet", "127.0.0.1", ports[0] ?? 0, ports[size] ?? 0);
    }
  }
  return { nodes, join };
}
