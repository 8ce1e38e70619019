// What an account may do on the whole site. Rules about one post or thread build on these.
import type { Viewer } from "@/lib/accounts/viewer";

export type WithRole = Pick<Viewer, "role">;

export const isAdmin = ({ role }: WithRole): boolean => role === "admin";

export const isStaff = ({ role }: WithRole): boolean => role === "moderator" || role === "admin";

/** A suspended account cannot be deleted by its owner, who could then sign up again with the same address. */
export const canLeave = (viewer: Viewer): boolean =>
  viewer.id !== null && viewer.status !== "suspended";

export function canWrite(viewer: Viewer): boolean {
  return viewer.id !== null && viewer.status === "active";
}
