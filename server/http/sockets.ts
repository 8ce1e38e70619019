import type { IncomingMessage, Server } from "node:http";
import { WebSocketServer, type WebSocket } from "ws";
import { z } from "zod";
import { isOwnOrigin } from "@/lib/http/access";
import { API_PREFIX, type Handler } from "@/lib/http/router";
import { listenTo, receiveHints } from "@/lib/live/hints";
import { HEARTBEAT_MS, SOCKET_PATH, type ServerMessage } from "@/lib/live/protocol";

const MAX_MESSAGE_BYTES = 1024;
const MAX_SUBSCRIPTIONS = 16;
/** A client that has this much unread is dropped. It loses nothing: it asks `since` when it is back. */
const MAX_BUFFERED_BYTES = 256 * 1024;
const POLICY_VIOLATION = 1008;

const subscribeSchema = z.object({ subscribe: z.string().startsWith("/") });
const listAnswerSchema = z.object({ list: z.string() });

/** Serves hints on `/ws`, and gives the function that stops it. */
export function serveSockets(server: Server, api: Handler, heartbeatMs = HEARTBEAT_MS): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  const unanswered = new WeakSet<WebSocket>();

  server.on("upgrade", (request, socket, head) => {
    // Next has a socket of its own in development.
    if (request.url?.startsWith("/_next/")) return;
    const { origin, host } = request.headers;
    const isAllowed = origin === undefined || isOwnOrigin(origin, host);
    if (request.url !== SOCKET_PATH || !isAllowed) {
      const status = isAllowed ? "404 Not Found" : "403 Forbidden";
      return void socket.on("error", () => undefined).end(`HTTP/1.1 ${status}\r\n\r\n`);
    }
    sockets.handleUpgrade(request, socket, head, (client) => {
      client.on("pong", () => unanswered.delete(client));
      serveClient(client, request, api);
    });
  });

  // A browser answers pings without telling its page, so the page gets a message as well.
  const heartbeat = setInterval(() => {
    for (const client of sockets.clients) {
      if (unanswered.has(client)) client.terminate();
      unanswered.add(client);
      client.ping();
      send(client, { type: "heartbeat" });
    }
  }, heartbeatMs);

  const stopReceiving = receiveHints();
  return () => {
    clearInterval(heartbeat);
    stopReceiving();
    for (const client of sockets.clients) client.terminate();
    sockets.close();
  };
}

function serveClient(client: WebSocket, request: IncomingMessage, api: Handler): void {
  const { cookie = "", authorization = "" } = request.headers;
  const endings: (() => void)[] = [];
  let asked = 0;

  /** Reads the list through its own route, so that whoever may read it may listen, and nobody else. */
  async function subscribe(message: string): Promise<void> {
    const path = subscribeSchema.parse(JSON.parse(message)).subscribe;
    const url = new URL(`http://dogear${API_PREFIX}${path}`);
    url.searchParams.set("limit", "1");
    const answer = await api(new Request(url, { headers: { cookie, authorization } }));
    const list = listAnswerSchema.safeParse(await answer.json()).data?.list;

    if (client.readyState !== client.OPEN) return;
    if (!list) return send(client, { type: "refused", path });
    endings.push(listenTo(list, (hint) => send(client, { type: "hint", ...hint })));
    send(client, { type: "subscribed", path, list });
  }

  client.on("message", (data: Buffer) => {
    if (++asked > MAX_SUBSCRIPTIONS)
      return client.close(POLICY_VIOLATION, "Too many subscriptions");
    subscribe(data.toString()).catch(() =>
      client.close(POLICY_VIOLATION, 'Send {"subscribe": PATH}'),
    );
  });
  client.on("error", () => undefined);
  client.on("close", () => endings.forEach((end) => end()));
}

function send(client: WebSocket, message: ServerMessage): void {
  if (client.bufferedAmount > MAX_BUFFERED_BYTES) client.terminate();
  else client.send(JSON.stringify(message));
}
