import { spawn } from "node:child_process";
import { environmentWith, type Settings } from "@/test/dogear";
import { freePort, stopProcess, waitForOutput, type Server } from "@/test/servers";

/** It asks once for the bytes that it is to send. */
const BARE_SERVER = `
  const body = Buffer.from(await (await fetch(process.env.COPY_OF)).arrayBuffer());
  const headers = { "content-type": "application/json", "content-length": body.length };
  (await import("node:http"))
    .createServer((request, response) => response.writeHead(200, headers).end(body))
    .listen(process.env.PORT, "127.0.0.1", () => console.log("ready"));`;

export function startBareServer(url: string): Promise<Server> {
  return start(["--input-type=module", "--eval", BARE_SERVER], { COPY_OF: url });
}

export function startBaselineServer(settings: Settings): Promise<Server> {
  return start(["--import", "tsx", "bench/thread/baseline-server.ts"], settings);
}

async function start(args: string[], settings: Settings): Promise<Server> {
  const port = await freePort();
  const env = environmentWith({ ...settings, PORT: String(port) });
  const child = spawn(process.execPath, args, { env });
  await waitForOutput(child, /ready/);
  const stop = (): Promise<void> => stopProcess(child, "SIGINT");
  return { url: `http://127.0.0.1:${port}`, process: child, stop };
}
