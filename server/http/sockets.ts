import { STATUS_CODES, type IncomingMessage, type Server } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { identify } from "@/lib/accounts/authenticate";
import { holdersOf } from "@/lib/accounts/credentials";
import { ANONYMOUS, authorize } from "@/lib/accounts/viewer";
import { accessList } from "@/lib/delivery/live/access";
import { listenTo, receiveHints, type Hint } from "@/lib/delivery/live/hints";
import { HEARTBEAT_MS, SOCKET_PATH } from "@/lib/delivery/live/protocol";
import { isOwnOrigin } from "@/lib/http/access";
import { errorResponse } from "@/lib/http/errors";
import type { Handler } from "@/lib/http/exchange";
import { THROTTLES } from "@/lib/http/throttle";
import { Refusal } from "@/lib/platform/errors";
import { log } from "@/lib/platform/process/log";
import { metrics } from "@/lib/platform/process/metrics";
import { ADDRESS_HEADER } from "@/lib/platform/requests/address";
import { stampAddress } from "./client-address";
import { inLane } from "./lanes";
import {
  POLICY_VIOLATION,
  reviewSubscriptions,
  sendMessage,
  serveClient,
  type Client,
} from "./socket-client";

const MAX_MESSAGE_BYTES = 1024;

/** Serves hints on `/ws`. Returns a function that stops serving. */
export function serveSockets(
  server: Server,
  api: Handler,
  { heartbeatMs = HEARTBEAT_MS, dev = false } = {},
): () => void {
  const upgrader = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_MESSAGE_BYTES,
  });
  const clients = new Set<Client>();
  const count = metrics().sockets;

  async function accept(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const caller = await inLane("reads", () => admitSocket(request));
    const socket = await new Promise<Client["socket"]>((resolve) =>
      upgrader.handleUpgrade(request, stream, head, resolve),
    );
    keep({ ...caller, socket, subscriptions: new Set(), hasAnswered: true });
  }

  // This is separate from `accept`, so that no closure keeps the request in memory while the socket lives.
  function keep(client: Client): void {
    count.set(clients.add(client).size);
    client.socket.on("close", () => (clients.delete(client), count.set(clients.size)));
    serveClient(client, api);
  }

  server.on("upgrade", (request, stream, head) => {
    // Next has a socket of its own in development.
    if (dev && request.url?.startsWith("/_next/")) return;
    stream.on("error", ignore);
    accept(request, stream, head).catch((error: unknown) => refuse(stream, error));
  });

  async function onAccessChange({ changed }: Hint): Promise<void> {
    const named = [...clients].filter(
      ({ holder }) => holder && (changed === "all" || changed.includes(holder.member.id)),
    );
    await closeOutdated(named);
    // Rechecking every client at once costs too much. Each subscription is then checked before its next hint.
    for (const client of named) {
      if (changed === "all")
        for (const subscription of client.subscriptions) subscription.stamp = "";
      else await reviewSubscriptions(client, api);
    }
  }

  // A browser answers pings without telling its page, so the page gets a message as well.
  const heartbeat = setInterval(() => {
    for (const client of clients) {
      if (!client.hasAnswered) client.socket.terminate();
      client.hasAnswered = false;
      client.socket.ping();
      sendMessage(client.socket, { type: "heartbeat" });
    }
    // This catches sessions that have expired, and changes of access whose hint was lost.
    closeOutdated([...clients]).catch(report);
  }, heartbeatMs);

  const stopListening = listenTo(accessList.id, (hint) => void onAccessChange(hint).catch(report));
  const stopReceiving = receiveHints();
  return () => {
    clearInterval(heartbeat);
    stopListening();
    stopReceiving();
    for (const { socket } of clients) socket.terminate();
    upgrader.close();
  };
}

async function admitSocket(request: IncomingMessage): Promise<Pick<Client, "holder" | "headers">> {
  const { origin, host, cookie = "", authorization = "" } = request.headers;
  authorize(origin === undefined || isOwnOrigin(origin, host), "This is another site's page.");
  if (request.url !== SOCKET_PATH) throw new Refusal("not_found", "No such socket.");

  stampAddress(request);
  const headers = {
    cookie,
    authorization,
    [ADDRESS_HEADER]: String(request.headers[ADDRESS_HEADER]),
  };
  const holder = await identify(new Headers(headers), "exact");
  await THROTTLES.reading(holder?.member ?? ANONYMOUS, new Headers(headers));
  return { holder, headers };
}

function refuse(stream: Duplex, error: unknown): void {
  const { status, headers } = errorResponse(error);
  const lines = [...headers].map(([name, value]) => `${name}: ${value}\r\n`).join("");
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines}connection: close\r\ncontent-length: 0`;
  stream.end(`${head}\r\n\r\n`, () => stream.destroy());
}

/** Closes the sockets whose credential has ended, or whose account's role or status has changed. */
async function closeOutdated(clients: Client[]): Promise<void> {
  const current = await holdersOf(clients.flatMap(({ holder }) => holder?.credential ?? []));
  const members = new Map(current.map(({ credential, member }) => [credential.id, member]));
  for (const { socket, holder } of clients) {
    const now = holder && members.get(holder.credential.id);
    if (now?.role === holder?.member.role && now?.status === holder?.member.status) continue;
    socket.close(POLICY_VIOLATION, "Your access has changed");
  }
}

function ignore(): void {}

function report(err: unknown): void {
  log.warn({ err }, "Could not check who holds the open sockets");
}
