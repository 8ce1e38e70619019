import { authenticate } from "@/lib/accounts/authenticate";
import { authorize, type Member, type Viewer } from "@/lib/accounts/viewer";
import { mayUseLab } from "@/lib/lab/admission";
import { Refusal } from "@/lib/platform/errors";
import { runtime } from "@/lib/platform/runtime";

/** Who may call a route. Every route must say. */
export type Access = "anyone" | "lab" | "member" | "admin";

export type ViewerFor<Rule extends Access> = Rule extends "anyone" | "lab" ? Viewer : Member;

export function isForMembers(access: Access): boolean {
  return access === "member" || access === "admin";
}

export async function admit<Rule extends Access>(
  request: Request,
  access: Rule,
): Promise<ViewerFor<Rule>> {
  authorize(!isCrossSiteWrite(request), "This request came from another site's page.");
  const viewer = await authenticate(request.headers);
  if (access === "anyone" || (access === "lab" && (await mayUseLab(viewer))))
    return viewer as ViewerFor<Rule>;
  if (viewer.id === null) {
    throw new Refusal("unauthenticated", "Sign in, or send an API token.");
  }
  authorize(access === "member" || viewer.role === "admin", "Only an admin may do this.");
  return viewer;
}

/** A browser names the page's origin on every write, and cannot add a token to one on its own. */
function isCrossSiteWrite({ method, headers }: Request): boolean {
  const origin = headers.get("origin");
  if (method === "GET" || method === "HEAD" || origin === null) return false;
  if (/^Bearer /i.test(headers.get("authorization") ?? "")) return false;
  return !isOwnOrigin(origin, headers.get("host") ?? undefined);
}

export function isOwnOrigin(origin: string, host: string | undefined): boolean {
  return origin === runtime().config.url || (URL.canParse(origin) && new URL(origin).host === host);
}
