import { authenticate } from "@/lib/accounts/authenticate";
import { isStaff } from "@/lib/accounts/roles";
import { authorize, refuseUnlessActive, type Member, type Viewer } from "@/lib/accounts/viewer";
import { mayUseLab } from "@/lib/lab/admission";
import { Refusal } from "@/lib/platform/errors";
import { runtime } from "@/lib/platform/runtime";

/** Who may call a route. Every route must say. A "reader" is signed in, and may be pending or suspended. */
export type Access = "anyone" | "lab" | "reader" | "member" | "moderator" | "admin";

export type ViewerFor<Rule extends Access> = Rule extends "anyone" | "lab" ? Viewer : Member;

export function isForMembers(access: Access): boolean {
  return access !== "anyone" && access !== "lab";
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
  if (access === "reader") return viewer;
  if (access === "moderator") authorize(isStaff(viewer), "Only a moderator may do this.");
  else authorize(access === "member" || viewer.role === "admin", "Only an admin may do this.");
  if (isWrite(request)) refuseUnlessActive(viewer);
  return viewer;
}

const isWrite = ({ method }: Request): boolean => method !== "GET" && method !== "HEAD";

/** A browser names the page's origin on every write, and cannot add a token to one on its own. */
function isCrossSiteWrite(request: Request): boolean {
  const { headers } = request;
  const origin = headers.get("origin");
  if (!isWrite(request) || origin === null) return false;
  if (/^Bearer /i.test(headers.get("authorization") ?? "")) return false;
  return !isOwnOrigin(origin, headers.get("host") ?? undefined);
}

export function isOwnOrigin(origin: string, host: string | undefined): boolean {
  return origin === runtime().config.url || (URL.canParse(origin) && new URL(origin).host === host);
}
