// One process of the site, and what can be done to it.
import { spawnSync, type ChildProcess } from "node:child_process";
import { stopProcess, type Machine } from "../servers";

export type Role = "app" | "worker" | "primary" | "replica" | "citus worker" | "redis";

export interface Member {
  name: string;
  role: Role;
  url: string;
  isFrozen: boolean;
  start(): Promise<void>;
  /** Gives whether it ended well. */
  stop(): Promise<boolean>;
  kill(): Promise<void>;
  freeze(): void;
  thaw(): void;
  remove(): void;
}

export function memberOf(name: string, role: Role, { url, launch, remove }: Machine): Member {
  let child: ChildProcess | undefined;

  /** Postgres has a process for each connection. It is stopped first, so that it starts no more. */
  function signalAll(signal: NodeJS.Signals): void {
    if (child?.exitCode !== null || child.signalCode !== null) return;
    child.kill("SIGSTOP");
    const { stdout } = spawnSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" });
    for (const pid of stdout.split("\n").filter(Boolean)) process.kill(Number(pid), signal);
    child.kill(signal);
  }

  const member: Member = {
    name,
    role,
    url,
    isFrozen: false,
    start: async () => void (child = await launch()),
    async stop() {
      if (child) await stopProcess(child, "SIGINT");
      return child?.exitCode === 0;
    },
    async kill() {
      signalAll("SIGKILL");
      if (child) await stopProcess(child, "SIGKILL");
    },
    freeze: () => (signalAll("SIGSTOP"), void (member.isFrozen = true)),
    thaw: () => (signalAll("SIGCONT"), void (member.isFrozen = false)),
    remove,
  };
  return member;
}
