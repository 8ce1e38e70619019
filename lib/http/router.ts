import { unescape } from "node:querystring";
import { groupBy } from "@/lib/platform/collections";
import { Refusal } from "@/lib/platform/errors";
import { currentRequest } from "@/lib/platform/requests/context";
import { partOfRoute } from "@/lib/site/parts";
import { refuseIfOff } from "@/lib/site/switched-off";
import type { Endpoint } from "./endpoint";
import { errorResponse } from "./errors";
import type { Handler, Incoming } from "./exchange";

export const API_PREFIX = "/api/v1";
export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;

/** Route modules by path, with parameters written `{name}`. */
export type Routes = Record<string, Partial<Record<(typeof METHODS)[number], Endpoint>>>;

/** The first name after the prefix, such as "threads". No route has a parameter there. */
const sectionOf = (path: string): string | undefined => path.split("/", 4)[3];

/** Calls routes directly, which costs a small part of what going through Next's router does. */
export function createRouter(routes: Routes): Handler {
  const table = Object.entries(routes).map(([path, module]) => {
    const pattern = path.replaceAll(".", "\\.").replaceAll(/\{(\w+)\}/g, "(?<$1>[^/]+)");
    return {
      path,
      pattern: new RegExp(`^${API_PREFIX}${pattern}/?$`),
      module,
      part: partOfRoute(path),
    };
  });
  const bySection = groupBy(table, ({ path }) => sectionOf(API_PREFIX + path));

  return async (request) => {
    const { pathname } = new URL(request.url);
    const wanted = request.method === "HEAD" ? "GET" : request.method;
    const method = METHODS.find((name) => name === wanted);
    for (const { path, pattern, module, part } of bySection.get(sectionOf(pathname)) ?? []) {
      const route = method && module[method];
      const match = route && pattern.exec(pathname);
      if (!match) continue;
      const context = currentRequest();
      if (context) context.route = API_PREFIX + path;
      const refusal = part && (await refuseIfOff(part).catch(errorResponse));
      return refusal || route.reply(request, decode(match.groups));
    }
    return noSuchRoute(request);
  };
}

export function noSuchRoute({ method, url }: Incoming): Response {
  const message = `No such route: ${method} ${new URL(url).pathname}`;
  return errorResponse(new Refusal("not_found", message));
}

/** Lenient, so that a broken escape reaches the route's schema, which names the field. */
function decode(params: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(params).map(([name, raw]) => [name, unescape(raw)]));
}
