// The supervisor's port, whose connections go to its processes in turn. Node's `cluster` can do this too, but it
// closes the port while no process serves, and never ends a connection that it was handing to a process that died.
import type { Worker } from "node:cluster";
import { createServer, type Socket } from "node:net";
import { listen } from "../http/listen";
import { onReport, tell } from "./messages";

export interface SharedPort {
  /** Those that take requests now. */
  serving: ReadonlySet<Worker>;
  /** The process gets connections once it says that it is serving. */
  add(worker: Worker): void;
  close(): void;
}

/** `refuse` gets the connections that come while no process serves. */
export async function sharePort(
  address: { host: string; port: number },
  refuse: (connection: Socket) => void,
): Promise<SharedPort> {
  const waiting: Socket[] = [];
  /** A process is handed one connection at a time, so a busy or stuck one gets fewer. */
  const [serving, free] = [new Set<Worker>(), new Set<Worker>()];
  const handed = new Map<Worker, Socket>();

  function handOut(): void {
    if (serving.size === 0) waiting.splice(0).forEach(refuse);
    for (const worker of free) {
      const connection = waiting.shift();
      if (!connection) return;
      free.delete(worker);
      handed.set(worker, connection);
      tell(worker, "take", connection);
    }
  }

  /** Closes the supervisor's copy of a connection. That ends it, unless the process has its own copy by now. */
  function release(worker: Worker): void {
    handed.get(worker)?.destroy();
    handed.delete(worker);
    if (serving.has(worker)) free.add(worker);
    handOut();
  }

  function withdraw(worker: Worker): void {
    for (const set of [serving, free]) set.delete(worker);
    handOut();
  }

  const server = createServer({ pauseOnConnect: true, noDelay: true }, (connection) => {
    waiting.push(connection);
    handOut();
  });
  await listen(server, address, "PORT");

  return {
    serving,
    add(worker) {
      onReport(worker, "serving", () => (serving.add(worker), release(worker)));
      onReport(worker, "taken", () => release(worker));
      onReport(worker, "leaving", () => withdraw(worker));
      worker.process.once("close", () => (withdraw(worker), release(worker)));
    },
    close: () => void server.close(),
  };
}
