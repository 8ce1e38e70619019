import { canLeave, isAdmin, isStaff } from "@/lib/access/roles";
import { identify } from "@/lib/accounts/authenticate";
import { refuseUnlessRecent, type Credential, type Holder } from "@/lib/accounts/credentials";
import { refuseSharedAccount } from "@/lib/accounts/shared-account";
import { refuseIfSecondFactorIsNeeded } from "@/lib/accounts/sign-in-rules";
import {
  ANONYMOUS,
  authorize,
  refuseUnlessActive,
  type Member,
  type Viewer,
} from "@/lib/accounts/viewer";
import { moderatesAnything } from "@/lib/content/forums/forum-moderators";
import { isRefusal, Refusal } from "@/lib/platform/errors";
import { runtime } from "@/lib/platform/process/runtime";
import { refuseOutsider } from "@/lib/site/refuse-outsider";
import { type Incoming, isRead } from "./exchange";
import { THROTTLES, type ThrottleName } from "./throttle";

/** Who may call a route. Every route must say. */
export type Access =
  /** Anyone, also on a members-only site. It is for signing in, and gives away no content. */
  | "public"
  /** Anyone who may enter the site. */
  | "anyone"
  /** Signed in, and perhaps pending or suspended. */
  | "reader"
  /** A reader with a cookie or an API token. A short token may have been lent to another service. */
  | "holder"
  /** A holder whose account is their own, and not a shared one that anyone can sign in to. */
  | "owner"
  /** An owner who has proved it within the last minutes. */
  | "recent"
  /** A reader who may delete their account: one who is active or pending. */
  | "leaver"
  /** A reader who, to write, must be active. */
  | "member"
  /** Staff, or a moderator of some forum. The route must check that the item is in that forum. */
  | "forum-moderator"
  | "moderator"
  | "admin";

export type Admitted<Rule extends Access> = Rule extends "public" | "anyone"
  ? { viewer: Viewer; credential: Credential | undefined }
  : { viewer: Member; credential: Credential };

/** A further condition on who may call a route. Admins always pass. */
export interface Gate {
  description: string;
  isOpenTo(viewer: Viewer): Promise<boolean>;
}

/** On a members-only site, these admit only those who may enter. The rest are about the caller's own account, or for staff. */
const READING_CONTENT: Access[] = ["anyone", "member"];
const QUICK_READS: Access[] = ["public", "anyone", "reader", "member"];

export function isForMembers(access: Access): access is Exclude<Access, "public" | "anyone"> {
  return access !== "public" && access !== "anyone";
}

export async function admit<Rule extends Access>(
  request: Incoming,
  { access, gate }: { access: Rule; gate?: Gate },
  throttle: ThrottleName = !isRead(request) ? "writing" : "reading",
): Promise<Admitted<Rule>> {
  authorize(!isCrossSiteWrite(request), "This request came from another site's page.");
  const { headers } = request;
  const check = isRead(request) && QUICK_READS.includes(access) ? "quick" : "exact";
  const holder = await identify(headers, check).catch(async (error: unknown) => {
    if (isRefusal(error)) await THROTTLES[throttle](ANONYMOUS, headers);
    throw error;
  });
  const viewer = holder?.member ?? ANONYMOUS;
  await THROTTLES[throttle](viewer, headers);

  if (READING_CONTENT.includes(access)) await refuseOutsider(viewer);
  if (isForMembers(access)) await refuseUnlessAllowed(holder, access, !isRead(request));
  if (gate && !(await gate.isOpenTo(viewer)))
    await refuseUnlessAllowed(holder, "admin", !isRead(request));
  return { viewer, credential: holder?.credential } as Admitted<Rule>;
}

async function refuseUnlessAllowed(
  holder: Holder | undefined,
  access: Exclude<Access, "public" | "anyone">,
  isWriting: boolean,
): Promise<void> {
  if (!holder) throw new Refusal("unauthenticated", "Sign in, or send an API token.");
  const { member, credential } = holder;
  if (access === "reader") return;
  if (access === "leaver") return canLeave(member) ? undefined : refuseUnlessActive(member);
  if (access === "holder" || access === "owner" || access === "recent") {
    authorize(!credential.isShort, "A short token cannot do this.");
    if (access === "holder") return;
    await refuseSharedAccount(member);
    return access === "recent" ? refuseUnlessRecent(credential) : undefined;
  }
  if (access !== "member") refuseIfSecondFactorIsNeeded(member);
  if (access === "forum-moderator")
    authorize(await moderatesAnything(member), "Only a moderator may do this.");
  else if (access === "moderator") authorize(isStaff(member), "Only a moderator may do this.");
  else authorize(access === "member" || isAdmin(member), "Only an admin may do this.");
  if (isWriting) refuseUnlessActive(member);
}

/** A browser names the page's origin on every write, and cannot add a token to one on its own. */
function isCrossSiteWrite(request: Incoming): boolean {
  const { headers } = request;
  if (isRead(request) || /^Bearer /i.test(headers.get("authorization") ?? "")) return false;
  const origin = headers.get("origin");
  // A proxy or an extension may have dropped it.
  if (origin === null) return /^(cross|same)-site$/.test(headers.get("sec-fetch-site") ?? "");
  return !isOwnOrigin(origin, headers.get("host") ?? undefined);
}

export function isOwnOrigin(origin: string, host: string | undefined): boolean {
  return origin === runtime().config.url || (URL.canParse(origin) && new URL(origin).host === host);
}
