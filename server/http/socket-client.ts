// One client's side of `/ws`: what it listens to, and what it is sent.
import type { WebSocket } from "ws";
import { z } from "zod";
import type { Holder } from "@/lib/accounts/credentials";
import { accessStamp } from "@/lib/delivery/live/access-stamp";
import { listenTo, type Hint } from "@/lib/delivery/live/hints";
import type { ServerMessage } from "@/lib/delivery/live/protocol";
import { toResponse, type Handler } from "@/lib/http/exchange";
import { API_PREFIX } from "@/lib/http/router";
import { log } from "@/lib/platform/process/log";

const MAX_SUBSCRIPTIONS = 16;
/** A client with this much unsent data is dropped. It loses nothing: it asks with `since` when it reconnects. */
const MAX_BUFFERED_BYTES = 256 * 1024;
export const POLICY_VIOLATION = 1008;

const subscribeSchema = z.object({ subscribe: z.string().startsWith("/") });
const listAnswerSchema = z.object({ list: z.string(), parts: z.array(z.string()).default([]) });

interface Subscription {
  path: string;
  /** The `accessStamp` from before its route was last read. */
  stamp: string;
  /** The ids of the list and of its parts. */
  lists: string[];
  end(): void;
}

export interface Client {
  socket: WebSocket;
  /** The member and the credential, as they were when the socket opened. */
  holder: Holder | undefined;
  /** The headers of the upgrade request that identify the client. */
  headers: Record<string, string>;
  subscriptions: Set<Subscription>;
  hasAnswered: boolean;
}

export function serveClient(client: Client, api: Handler): void {
  const { socket, subscriptions } = client;
  let asked = 0;
  socket.on("message", (data: Buffer) => {
    if (++asked > MAX_SUBSCRIPTIONS)
      return socket.close(POLICY_VIOLATION, "Too many subscriptions");
    subscribe(client, data.toString(), api).catch(() =>
      socket.close(POLICY_VIOLATION, 'Send {"subscribe": PATH}'),
    );
  });
  socket.on("pong", () => (client.hasAnswered = true));
  socket.on("error", () => undefined);
  socket.on("close", () => subscriptions.forEach(({ end }) => end()));
}

async function subscribe(client: Client, message: string, api: Handler): Promise<void> {
  const path = subscribeSchema.parse(JSON.parse(message)).subscribe;
  const stamp = await accessStamp();
  const [list] = await listen(client, { path, stamp }, await read(client, path, api), api);
  sendMessage(client.socket, list ? { type: "subscribed", path, list } : { type: "refused", path });
}

/** Listens to the list that a route has answered with, and to its parts. Gives their ids, the list's first. */
async function listen(
  client: Client,
  about: Pick<Subscription, "path" | "stamp">,
  answer: Response,
  api: Handler,
): Promise<string[]> {
  const { list, parts = [] } = listAnswerSchema.safeParse(await answer.json()).data ?? {};
  if (!list || client.socket.readyState !== client.socket.OPEN) return [];

  const onHint = (hint: Hint): void =>
    void pass(client, subscription, hint.list === list ? hint : { ...hint, list }, api).catch(
      report,
    );
  const lists = [list, ...parts];
  const stops = lists.map((id) => listenTo(id, onHint));
  const subscription = { ...about, lists, end: () => stops.forEach((stop) => stop()) };
  client.subscriptions.add(subscription);
  return lists;
}

/** A hint names items. So if a forum or the site has been closed meanwhile, the route is asked again first. */
async function pass(
  client: Client,
  subscription: Subscription,
  hint: Hint,
  api: Handler,
): Promise<void> {
  const isCurrent = subscription.stamp === (await accessStamp());
  if (isCurrent) return sendText(client.socket, textOf(hint));
  if (await review(client, subscription, api))
    sendMessage(client.socket, { type: "hint", list: hint.list, changed: "all" });
}

/** Ends the client's subscriptions to lists that it may no longer read, and brings the others' parts up to date. */
export async function reviewSubscriptions(client: Client, api: Handler): Promise<void> {
  for (const subscription of [...client.subscriptions]) await review(client, subscription, api);
}

/** Gives whether the subscription stays. If the route fails, it is reviewed again at its next hint. */
async function review(client: Client, subscription: Subscription, api: Handler): Promise<boolean> {
  const { path } = subscription;
  const stamp = await accessStamp();
  const answer = await read(client, path, api);
  if (!answer.ok && ![401, 403, 404].includes(answer.status)) {
    subscription.stamp = "";
    return false;
  }
  // Another review may have replaced it meanwhile.
  if (!client.subscriptions.delete(subscription)) return answer.ok;
  const lists = await listen(client, { path, stamp }, answer, api);
  const [list] = lists;
  subscription.end();
  if (!list) sendMessage(client.socket, { type: "refused", path });
  else if (subscription.lists.some((id) => !lists.includes(id)))
    sendMessage(client.socket, { type: "hint", list, changed: "all" });
  return list !== undefined;
}

function report(err: unknown): void {
  log.warn({ err }, "Could not check who may have a hint");
}

/** Reads the list through its own route, so that whoever may read it may listen, and nobody else. */
function read({ headers }: Client, path: string, api: Handler): Promise<Response> {
  const url = new URL(`http://dogear${API_PREFIX}${path}`);
  url.searchParams.set("limit", "1");
  return api(new Request(url, { headers })).then(toResponse);
}

/** A hint goes to all of a list's readers, so its JSON is built once and kept here. */
const texts = new WeakMap<Hint, string>();

function textOf(hint: Hint): string {
  const text = texts.get(hint) ?? JSON.stringify({ type: "hint", ...hint } satisfies ServerMessage);
  texts.set(hint, text);
  return text;
}

export function sendMessage(socket: WebSocket, message: ServerMessage): void {
  sendText(socket, JSON.stringify(message));
}

function sendText(socket: WebSocket, text: string): void {
  if (socket.bufferedAmount > MAX_BUFFERED_BYTES) socket.terminate();
  else socket.send(text);
}
