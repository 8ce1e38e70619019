// A member chooses the endpoint, and the server calls it. So it must not lead into the operator's network.
import type { Agent } from "node:http";
import ipaddr from "ipaddr.js";
import { RequestFilteringHttpsAgent } from "request-filtering-agent";
import { MAX_URL_CHARACTERS } from "@/lib/platform/limits";
import { processState, runtime } from "@/lib/platform/process/runtime";

/** It checks the addresses that each connection really uses, so a name cannot change its answer after the check. */
const publicOnly = processState(
  "push.agent",
  () => new RequestFilteringHttpsAgent({ keepAlive: true, timeout: 30_000, maxFreeSockets: 10 }),
);

const isTrusted = ({ origin }: URL): boolean => runtime().config.webPushOrigins.includes(origin);

/** Checks what the URL itself shows. The addresses of a host name are checked by `agentFor`. */
export function isAllowedEndpoint(endpoint: string): boolean {
  if (!URL.canParse(endpoint)) return false;
  const url = new URL(endpoint);
  if (url.username || url.password || url.href.length > MAX_URL_CHARACTERS) return false;
  if (url.protocol !== "https:") return url.protocol === "http:" && isTrusted(url);
  const host = url.hostname.replaceAll(/[[\]]/g, "");
  return isTrusted(url) || !ipaddr.isValid(host) || ipaddr.process(host).range() === "unicast";
}

/** Undefined stands for Node's own agent, which connects to any address. */
export function agentFor(url: URL): Agent | undefined {
  return isTrusted(url) ? undefined : publicOnly();
}
