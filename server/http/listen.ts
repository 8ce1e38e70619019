import { once } from "node:events";
import type { Server } from "node:net";
import { codeOf } from "@/lib/platform/errors";

/** `setting` names the setting that chose the port, for the error message. */
export async function listen(
  server: Server,
  { host, port }: { host: string; port: number },
  setting: string,
): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if (codeOf(error) !== "EADDRINUSE") throw error;
    throw new Error(`Port ${port} is in use. Stop what has it, or choose another with ${setting}.`);
  }
}
