// Just enough of an HTTP client. Node's own takes longer over a request than a bare server does, and
// so would be what is measured.
import { once } from "node:events";
import { connect } from "node:net";

export interface Call {
  path: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** Without it, a 503 is as wrong as any other error. */
  onRefusal?: () => void;
  /** Throws if the answer is wrong. Its bytes last until the next call. */
  check: (body: Buffer, head: string) => void;
}

export interface Connection {
  /** Gives the milliseconds to the answer's last byte. */
  send(call: Call): Promise<number>;
  close(): void;
}

const MAX_ANSWER_BYTES = 2 ** 20;

export async function openConnection(origin: string): Promise<Connection> {
  const { hostname, port, host } = new URL(origin);
  const space = Buffer.allocUnsafeSlow(MAX_ANSWER_BYTES);
  let filled = 0;
  let waiting: { resolve(answer: Parsed): void; reject(error: Error): void } | undefined;

  function onBytes(count: number): boolean {
    filled += count;
    const answer = parseIfWhole(space.subarray(0, filled));
    if (answer) {
      filled = 0;
      waiting?.resolve(answer);
    }
    return true;
  }
  const onread = { buffer: () => space.subarray(filled), callback: onBytes };
  const socket = connect({ host: hostname, port: Number(port), noDelay: true, onread });
  await once(socket, "connect");
  socket.on("error", (error) => waiting?.reject(error));
  socket.on("close", () => waiting?.reject(new Error("The server hung up.")));

  async function send(call: Call): Promise<number> {
    const { path, method = "GET", headers, body = "", check, onRefusal } = call;
    const all = { host, ...headers, "content-length": Buffer.byteLength(body) };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    const start = performance.now();
    const answer = await new Promise<Parsed>((resolve, reject) => {
      waiting = { resolve, reject };
      socket.write(`${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
    });
    const milliseconds = performance.now() - start;
    if (answer.head.startsWith("HTTP/1.1 2")) check(answer.body, answer.head);
    else if (onRefusal && answer.head.startsWith("HTTP/1.1 503")) onRefusal();
    else throw new Error(`${path} gave: ${answer.head}\n${answer.body.toString("utf8", 0, 300)}`);
    return milliseconds;
  }

  return { send, close: () => socket.destroy() };
}

interface Parsed {
  head: string;
  body: Buffer;
}

function parseIfWhole(bytes: Buffer): Parsed | undefined {
  const end = bytes.indexOf("\r\n\r\n");
  if (end < 0) return undefined;
  const [head, body] = [bytes.toString("latin1", 0, end), bytes.subarray(end + 4)];
  if (/^transfer-encoding: chunked/im.test(head)) {
    const hasLastChunk = body.toString("latin1", body.length - 7) === "\r\n0\r\n\r\n";
    return hasLastChunk ? { head, body: joinChunks(body) } : undefined;
  }
  const length = Number(/^content-length: (\d+)/im.exec(head)?.[1] ?? 0);
  return body.length >= length ? { head, body } : undefined;
}

/** Each chunk is a line with its length in hex, and then a line of that many bytes. */
function joinChunks(framed: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; at < framed.length;) {
    const start = framed.indexOf("\r\n", at) + 2;
    const end = start + parseInt(framed.toString("latin1", at, start), 16);
    chunks.push(framed.subarray(start, end));
    at = end + 2;
  }
  return Buffer.concat(chunks);
}
