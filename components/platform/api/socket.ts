// A page opens one WebSocket, which all its listeners share.
import type { Hint } from "@/lib/delivery/live/hints";
import {
  HEARTBEAT_MS,
  SOCKET_PATH,
  type ServerMessage,
  type Subscribe,
} from "@/lib/delivery/live/protocol";

interface Listener {
  onHint(hint: Hint): void;
  /** Called when hints start or stop flowing. Hints sent while they were stopped are lost. */
  onLive(isLive: boolean): void;
}

interface Watch {
  listeners: Set<Listener>;
  /** The list's id. Set only while the socket is subscribed to the list. */
  list?: string;
}

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 30_000;
/** A refusal may come from an outage, so it is retried. The server drops a socket that asks too often. */
const MAX_REFUSALS = 4;

const watches = new Map<string, Watch>();
let socket: WebSocket | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let failures = 0;
let refusals = 0;

/** Listens for hints about a list. Returns a function that stops listening. */
export function watchList(path: string, listener: Listener): () => void {
  const watch = watches.get(path) ?? { listeners: new Set() };
  watch.listeners.add(listener);
  if (watch.list) listener.onLive(true);
  if (!watches.has(path)) {
    watches.set(path, watch);
    if (socket) subscribe(path);
    else start();
  }
  return () => watch.listeners.delete(listener);
}

function start(): void {
  // An open socket would keep the page out of the browser's back/forward cache.
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && retry());
  addEventListener("online", connect);
  connect();
}

function after(ms: number, step: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(step, ms);
}

function hangUp(): void {
  clearTimeout(timer);
  for (const watch of watches.values()) watch.list = undefined;
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

function retry(): void {
  hangUp();
  for (const { listeners } of watches.values()) listeners.forEach(({ onLive }) => onLive(false));
  // The jitter keeps all the readers of a restarted server from coming back at once.
  after(Math.min(FIRST_RETRY_MS * 2 ** failures++, MAX_RETRY_MS) * (0.5 + Math.random()), connect);
}

function connect(): void {
  hangUp();
  refusals = 0;
  socket = new WebSocket(location.origin.replace(/^http/, "ws") + SOCKET_PATH);
  after(HEARTBEAT_MS, retry);
  socket.onclose = retry;
  socket.onopen = () => [...watches.keys()].forEach(subscribe);
  socket.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as ServerMessage);
}

function subscribe(path: string): void {
  if (socket?.readyState !== WebSocket.OPEN || watches.get(path)?.list) return;
  socket.send(JSON.stringify({ subscribe: path } satisfies Subscribe));
}

function receive(message: ServerMessage): void {
  after(2 * HEARTBEAT_MS, retry);
  if (message.type === "refused" && ++refusals <= MAX_REFUSALS)
    setTimeout(subscribe, MAX_RETRY_MS, message.path);
  for (const [path, watch] of watches) {
    if (message.type === "hint" && message.list === watch.list) {
      watch.listeners.forEach(({ onHint }) => onHint(message));
    }
    // The reader may no longer see this list, so what the page shows of it is fetched again.
    if (message.type === "refused" && message.path === path && watch.list) {
      const hint = { list: watch.list, changed: "all" } as const;
      watch.list = undefined;
      watch.listeners.forEach(({ onHint, onLive }) => (onHint(hint), onLive(false)));
    }
    if (message.type === "subscribed" && message.path === path) {
      failures = 0;
      watch.list = message.list;
      watch.listeners.forEach(({ onLive }) => onLive(true));
    }
  }
}
