import type { Hint } from "@/lib/live/hints";
import { HEARTBEAT_MS, SOCKET_PATH, type ServerMessage, type Subscribe } from "@/lib/live/protocol";

interface Listener {
  onHint(hint: Hint): void;
  /** Hints are flowing, or have stopped. Any that fell in between are lost. */
  onLive(isLive: boolean): void;
}

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 30_000;

/** Keeps a socket subscribed to a list, until the function that it gives is called. */
export function watchList(path: string, { onHint, onLive }: Listener): () => void {
  let socket: WebSocket | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  function after(ms: number, step: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(step, ms);
  }

  function hangUp(): void {
    clearTimeout(timer);
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function retry(): void {
    hangUp();
    onLive(false);
    // The jitter keeps all the readers of a restarted server from coming back at once.
    after(
      Math.min(FIRST_RETRY_MS * 2 ** failures++, MAX_RETRY_MS) * (0.5 + Math.random()),
      connect,
    );
  }

  function connect(): void {
    hangUp();
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + SOCKET_PATH);
    after(HEARTBEAT_MS, retry);
    socket.onclose = retry;
    socket.onopen = () => socket?.send(JSON.stringify({ subscribe: path } satisfies Subscribe));
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      after(2 * HEARTBEAT_MS, retry);
      const message = JSON.parse(data) as ServerMessage;
      if (message.type === "hint") onHint(message);
      if (message.type === "refused") retry();
      if (message.type === "subscribed") {
        failures = 0;
        onLive(true);
      }
    };
  }

  // An open socket would keep the page out of the browser's cache for Back.
  const listening = new AbortController();
  const options = { signal: listening.signal };
  addEventListener("pagehide", hangUp, options);
  addEventListener("pageshow", ({ persisted }) => persisted && retry(), options);
  addEventListener("online", connect, options);
  connect();
  return () => {
    listening.abort();
    hangUp();
  };
}
