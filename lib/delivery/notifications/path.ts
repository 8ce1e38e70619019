import { isPublished } from "@/lib/access/status";
import type { Member } from "@/lib/accounts/viewer";
import type { BarePostView } from "@/lib/content/posts/view";
import type { Id } from "@/lib/platform/ids/id";
import type { Notification } from "./notify";

const PATHS: Partial<Record<Notification["kind"], string>> = {
  admit: "/",
  clear_profile: "/settings",
  remove_message: "/messages",
  report: "/moderation",
  message_report: "/moderation/messages",
};

/** The page that a notification leads to, from the member's list, from mail and from a push. */
export function pathOf(
  {
    kind,
    postId,
    post,
  }: { kind: Notification["kind"]; postId: Id | null; post: BarePostView | null },
  { handle }: Member,
): string {
  if (PATHS[kind]) return PATHS[kind];
  if (kind === "follow_request") return "/people?tab=follow-requests";
  if (kind === "follow_approved") return `/u/${handle}/following`;
  if (!postId) return kind === "follow" ? `/u/${handle}/followers` : "/notifications";
  const isInHistory =
    kind === "take_down" || kind === "staff_edit" || (kind === "reject" && isPublished(post));
  return `/p/${postId}${isInHistory ? "/history" : ""}`;
}
