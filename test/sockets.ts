import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { WebSocket, type ClientOptions } from "ws";
import type { ServerMessage } from "@/lib/delivery/live/protocol";
import { serveSockets } from "@/server/http/sockets";
import { router } from "./api";

export interface Connection {
  socket: WebSocket;
  messages: ServerMessage[];
}

/** No heartbeat comes between the messages that a test expects, unless it asks for one. */
const RARE_HEARTBEAT_MS = 3_600_000;

/** Serves `/ws` for the site that `setUpSite` opened, until the test ends. Gives its URL. */
export async function serveOwnSockets(heartbeatMs = RARE_HEARTBEAT_MS): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  onTestFinished(serveSockets(server, router, { heartbeatMs }));
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function connect(url: string, options?: ClientOptions): Promise<Connection> {
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, options);
  const messages: ServerMessage[] = [];
  socket.on("message", (data: Buffer) =>
    messages.push(JSON.parse(data.toString()) as ServerMessage),
  );
  await once(socket, "open");
  onTestFinished(() => socket.terminate());
  return { socket, messages };
}

export async function subscribe(
  url: string,
  path: string,
  headers?: Record<string, string>,
): Promise<Connection> {
  const connection = await connect(url, { headers });
  connection.socket.send(JSON.stringify({ subscribe: path }));
  await once(connection.socket, "message");
  return connection;
}
