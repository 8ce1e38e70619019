import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import next from "next";
import { api as builtApi } from "@/app/api/v1/routes";
import { errorResponse } from "@/lib/http/errors";
import type { Handler } from "@/lib/http/exchange";
import { answerMedia } from "@/lib/http/media";
import { API_PREFIX } from "@/lib/http/router";
import type { Config } from "@/lib/platform/config/config";
import { Refusal } from "@/lib/platform/errors";
import { log } from "@/lib/platform/process/log";
import { packageRoot } from "@/lib/platform/process/package-root";
import { isStopping } from "@/lib/platform/process/readiness";
import { MEDIA_PREFIX } from "@/lib/platform/storage/url";
import { stampAddress } from "./client-address";
import { inLane } from "./lanes";
import { listen } from "./listen";
import { answerWith } from "./node-adapter";
import { observe } from "./observe";
import { openReloadingApi } from "./reloading-api";
import { ASSET_PREFIX, findObjection } from "./screen-request";
import { serveApi } from "./serve-api";
import { serveAsset } from "./serve-asset";
import { servePage, type Pages } from "./serve-page";
import { serveSockets } from "./sockets";
import { WebSocketOrPlainRequest } from "./upgrades";

export interface WebServer {
  listen(): Promise<void>;
  /** Instead of listening: gives the function that serves a connection which was accepted elsewhere. */
  receive(): (connection: Socket) => void;
  /** Starts answering. Until then, requests get a 503. */
  open(options: { dev: boolean }): Promise<void>;
  close(): Promise<void>;
}

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** For the requests that are under way when the server is closed. */
const FINISH_MS = 10_000;
const SWEEP_MS = 50;
/** Longer than a proxy keeps an idle connection, or it may send a request on one that is closing. */
const KEEP_ALIVE_MS = 65_000;
const SERVER_OPTIONS = {
  keepAliveTimeout: KEEP_ALIVE_MS,
  IncomingMessage: WebSocketOrPlainRequest,
};
/** Files that a page cannot work without. No rate limit or queue applies to them. */
const FILE_PREFIXES = [ASSET_PREFIX, "/words/"];
/** The ones that a `Request` refuses to carry. */
const FORBIDDEN_METHODS = ["TRACE", "TRACK", "CONNECT"];

export function createWebServer(config: Config): WebServer {
  let listener: Listener = answerStarting;
  let closeSockets: (() => void) | undefined;
  let closeNext: (() => Promise<void>) | undefined;

  const server = createServer(SERVER_OPTIONS, (request, response) => {
    response.setHeader("x-content-type-options", "nosniff");
    if (config.url.startsWith("https:"))
      response.setHeader("strict-transport-security", "max-age=31536000");
    if (FORBIDDEN_METHODS.includes(request.method ?? "")) return void response.writeHead(405).end();
    listener(request, response).catch((err: unknown) => {
      log.error({ err, request: response.getHeader("x-request-id") }, "A request failed");
      response.destroy();
    });
  });

  // The server's own count leaves out the connections that it did not accept itself.
  const connections = new Set<Socket>();
  server.on("connection", (connection: Socket) => {
    connections.add(connection.once("close", () => connections.delete(connection)));
  });

  return {
    listen: () => listen(server, config, "PORT"),

    receive() {
      // On this event Node starts to watch for idle connections, and for requests that come too slowly.
      server.emit("listening");
      return (connection) => {
        server.emit("connection", Object.assign(connection, { allowHalfOpen: true }));
        connection.resume();
      };
    },

    async open({ dev }) {
      const { host: hostname, port } = config;
      const app = next({ dev, dir: packageRoot, hostname, port, httpServer: server });
      await app.prepare();
      closeNext = () => app.close();

      const api = dev ? await openReloadingApi() : builtApi;
      closeSockets = serveSockets(server, api, { dev });
      listener = dispatchTo(api, { render: app.getRequestHandler(), dev });
    },

    async close() {
      closeSockets?.();
      await finishRequests(server, connections);
      await closeNext?.();
    },
  };
}

function dispatchTo(api: Handler, pages: Pages): Listener {
  const media: Handler = (request) =>
    inLane("media", () => answerMedia(request)).catch(errorResponse);
  const listeners = {
    api: (request, response) => serveApi(api, request, response),
    media: (request, response) => answerWith(media, request, response),
    asset: screened((request, response) => serveAsset(pages, request, response)),
    page: screened((request, response) => servePage(pages, request, response)),
  } satisfies Record<string, Listener>;

  return (request, response) => {
    stampAddress(request);
    if (isStopping()) response.setHeader("connection", "close");
    const kind = kindOf(request);
    return observe(request, response, kind, () => listeners[kind](request, response));
  };
}

function kindOf(request: IncomingMessage): "api" | "media" | "asset" | "page" {
  if (isApi(request)) return "api";
  if (request.url?.startsWith(MEDIA_PREFIX)) return "media";
  return FILE_PREFIXES.some((prefix) => request.url?.startsWith(prefix)) ? "asset" : "page";
}

function isApi({ url = "" }: IncomingMessage): boolean {
  return url.startsWith(`${API_PREFIX}/`);
}

function screened(listener: Listener): Listener {
  return async (request, response) => {
    const objection = await findObjection(request);
    if (!objection) return listener(request, response);
    const headers = {
      "content-type": "text/plain; charset=utf-8",
      "cache-control": "no-store",
      ...objection.headers,
    };
    response.writeHead(objection.status, headers).end(objection.text);
  };
}

async function finishRequests(server: Server, connections: Set<Socket>): Promise<void> {
  const deadline = performance.now() + FINISH_MS;
  server.close();
  while (connections.size > 0 && performance.now() < deadline) {
    server.closeIdleConnections();
    await sleep(SWEEP_MS);
  }
  server.closeAllConnections();
}

function answerStarting(request: IncomingMessage, response: ServerResponse): Promise<void> {
  // A supervisor never opens, so the next request must come on a new connection.
  response.setHeader("connection", "close");
  const starting = new Refusal("unavailable", "Dogear is starting.");
  return answerWith(() => Promise.resolve(errorResponse(starting)), request, response);
}
