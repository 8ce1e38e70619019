// Who may see an uploaded file.
import type { Viewer } from "@/lib/accounts/viewer";
import { canSeeVersion, type VersionFacts } from "./posts";
import { isStaff } from "./roles";
import type { Status } from "./status";

/** A file in one post. Each fact about a version holds if some version that has the file meets it. */
export interface FileUse extends VersionFacts {
  /** The file is an avatar or a banner. */
  isOnProfile: boolean;
  /** The post's status, or null if the file is in no post. */
  status: Status | null;
  hasOpenReview: boolean;
}

/** Anyone may see a profile's image or a published post's file. Staff also see what they may review. */
export function canSeeFile(viewer: Viewer, use: FileUse): boolean {
  const { status, isShown } = use;
  if (use.isOwn || use.isOnProfile || (status === "published" && isShown)) return true;
  if (!isStaff(viewer) || status === null) return false;
  if (["draft", "deleted", "private"].includes(status) && !use.hasOpenReview) return false;
  return canSeeVersion(viewer, { ...use, isShown: isShown && status !== "scheduled" });
}
