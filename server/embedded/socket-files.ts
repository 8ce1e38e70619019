// The embedded database's process listens on a socket named for its own pid. A socket that accepts
// connections is also the lock on the data: unlike a pid file, it cannot outlive its owner.
import { readdir } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { codeOf } from "@/lib/platform/errors";

/** What `pg` puts before the port when the host is a folder. */
const SOCKET_PREFIX = ".s.PGSQL.";

export const REDIS_SOCKET = "redis.sock";

export const socketFolderOf = (dataDir: string): string => join(dataDir, "run");
export const databaseFolderOf = (dataDir: string): string => join(dataDir, "database");
export const socketName = (port: number): string => SOCKET_PREFIX + port;

export async function listPorts(folder: string): Promise<number[]> {
  const names = await readdir(folder);
  const sockets = names.filter((name) => name.startsWith(SOCKET_PREFIX));
  return sockets.map((name) => Number(name.slice(SOCKET_PREFIX.length)));
}

export function isListening(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.destroy();
      resolve(true);
    });
    // Any other failure, such as a full backlog, comes from a socket that has an owner.
    socket.on("error", (error) =>
      resolve(!["ECONNREFUSED", "ENOENT"].includes(codeOf(error) ?? "")),
    );
  });
}
