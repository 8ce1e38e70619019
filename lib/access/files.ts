// Who may see an uploaded file.
import type { Viewer } from "@/lib/accounts/viewer";
import type { Standpoint } from "./audiences";
import { canModerate, canSeeVersion, type VersionFacts } from "./posts";
import type { Status } from "./status";

/** A file in one post. Each fact about a version holds if some version that has the file meets it. */
export interface FileUse extends VersionFacts, Standpoint {
  /** The file is an avatar or a banner. */
  isOnProfile: boolean;
  /** The post's status, or null if the file is in no post. */
  status: Status | null;
  hasOpenReview: boolean;
}

/** Anyone may see a profile's image, and a post's audience its files. Moderators also see what they may review. */
export function canSeeFile(viewer: Viewer, use: FileUse): boolean {
  const { status, isShown } = use;
  if (use.isOwn || use.isOnProfile) return true;
  if (use.isInAudience && status === "published" && isShown) return true;
  if (!canModerate(viewer, use) || status === null) return false;
  if (["draft", "deleted", "private"].includes(status) && !use.hasOpenReview) return false;
  return canSeeVersion(viewer, { ...use, isShown: isShown && status !== "scheduled" });
}
