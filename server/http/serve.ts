import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import next from "next";
import { routes } from "@/app/api/v1/routes";
import { errorResponse } from "@/lib/http/errors";
import { answerMedia } from "@/lib/http/media";
import { API_PREFIX, createRouter } from "@/lib/http/router";
import type { Config } from "@/lib/platform/config";
import { codeOf, Refusal } from "@/lib/platform/errors";
import { log } from "@/lib/platform/log";
import { packageRoot } from "@/lib/platform/package-root";
import { MEDIA_PREFIX } from "@/lib/storage/url";
import { stampAddress } from "./client-address";
import { answerWith } from "./node-adapter";
import { serveApi } from "./serve-api";
import { servePage } from "./serve-page";
import { serveSockets } from "./sockets";

export interface WebServer {
  /** Starts answering. Until then, requests get a 503. */
  open(options: { dev: boolean }): Promise<void>;
  close(): Promise<void>;
}

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const DRAIN_MS = 3000;
/** The ones that a `Request` refuses to carry. */
const FORBIDDEN_METHODS = ["TRACE", "TRACK", "CONNECT"];

/** Takes the port first, so that a busy one is reported before any slow work. */
export async function bindWebServer(config: Config): Promise<WebServer> {
  let listener: Listener = answerStarting;
  let closeSockets: (() => void) | undefined;
  let closeNext: (() => Promise<void>) | undefined;

  const server = createServer((request, response) => {
    response.setHeader("x-content-type-options", "nosniff");
    if (config.url.startsWith("https:"))
      response.setHeader("strict-transport-security", "max-age=31536000");
    if (FORBIDDEN_METHODS.includes(request.method ?? "")) return void response.writeHead(405).end();
    if (!isApi(request) && !hasDecodablePath(request)) {
      return void response.writeHead(400).end("The path has a broken percent-escape.");
    }
    listener(request, response).catch((err: unknown) => {
      log.error({ err }, "A request failed");
      response.destroy();
    });
  });
  await listen(server, config);

  return {
    async open({ dev }) {
      const { host: hostname, port } = config;
      const app = next({ dev, dir: packageRoot, hostname, port, httpServer: server });
      await app.prepare();
      closeNext = () => app.close();

      const render = app.getRequestHandler();
      const api = createRouter(routes);
      closeSockets = serveSockets(server, api);
      // In development Next serves the API too, so that it reloads.
      listener = async (request, response) => {
        stampAddress(request);
        if (isApi(request))
          return dev ? render(request, response) : serveApi(api, request, response);
        if (request.url?.startsWith(MEDIA_PREFIX))
          return answerWith(answerMedia, request, response);
        if (request.url?.startsWith("/_next/static/")) return render(request, response);
        return servePage({ render, dev }, request, response);
      };
    },

    async close() {
      closeSockets?.();
      const closed = new Promise((resolve) => server.close(resolve));
      const timeout = new Promise((resolve) => setTimeout(resolve, DRAIN_MS).unref());
      await Promise.race([closed, timeout]);
      server.closeAllConnections();
      await closeNext?.();
    },
  };
}

function isApi({ url = "" }: IncomingMessage): boolean {
  return url.startsWith(`${API_PREFIX}/`);
}

/** Next would answer a 500 for a path that is not. */
function hasDecodablePath({ url = "" }: IncomingMessage): boolean {
  try {
    decodeURIComponent(url.split("?", 1)[0] ?? "");
    return true;
  } catch {
    return false;
  }
}

async function listen(server: Server, { host, port }: Config): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if (codeOf(error) !== "EADDRINUSE") throw error;
    throw new Error(`Port ${port} is in use. Stop what has it, or choose another with PORT.`);
  }
}

function answerStarting(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const starting = new Refusal("unavailable", "Dogear is starting.");
  return answerWith(() => Promise.resolve(errorResponse(starting)), request, response);
}
